# Builds an archive for each system, with checksums. Run: goreleaser release --snapshot --clean
version: 2
project_name: mnemolint
builds:
  - main: ./cmd/mnemolint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # With the plugin, an unpacked archive also serves as a marketplace for Claude Code.
    files: [README.md, docs/*, rules/*.md, .claude-plugin/**/*, .claude-plugin/marketplace.json]
checksum:
  name_template: checksums.txt
# The project has no public address, so nothing is uploaded.
release:
  disable: true
changelog:
  disable: true
