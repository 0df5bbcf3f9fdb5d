version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
    - depguard
    - lll
    - nakedret
    - nestif
    - funlen
    - predeclared
  exclusions:
    rules:
      # The fitting test writes this file.
      - {path: facts/fitted\.go, linters: [lll]}
      - {path: _test\.go, linters: [funlen]}
  settings:
    lll:
      line-length: 120
      tab-width: 4
    nakedret:
      max-func-lines: 0
    nestif:
      min-complexity: 6
    funlen:
      lines: 80
      statements: 55
    gocritic:
      enabled-checks: [initClause, nestingReduce, boolExprSimplify]
    exhaustive:
      default-signifies-exhaustive: true
    errcheck:
      # Output goes through one buffered writer, whose error is checked when it is flushed.
      # Closing a file that was only read cannot lose anything.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (io/fs.File).Close]
    depguard:
      rules:
        engine:
          files: ["**/lint/**", "!$test"]
          deny:
            - {pkg: mnemolint/rules, desc: the engine knows no rule}
        offline:
          files: ["!$test"]
          deny:
            - {pkg: net/http, desc: mnemolint uses no network}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
