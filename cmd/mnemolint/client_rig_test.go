package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// claudeCode is the binary to test against. It is never looked for on PATH, where it would be the user's own.
var claudeCode = os.Getenv("MNEMOLINT_CLAUDE")

// machine is a scratch home and project, with an environment built from nothing.
type machine struct {
	*testing.T
	root, mnemolint string
	env             []string
}

func newMachine(t *testing.T) machine {
	m := machine{T: t, root: vfs.Resolve(t.TempDir())}
	// The first directory on PATH is where the test harness has put mnemolint.
	own := filepath.SplitList(os.Getenv("PATH"))[0]
	m.mnemolint = filepath.Join(own, "mnemolint")
	m.env = append([]string{
		"HOME=" + m.at("home"), "PATH=" + own + ":/usr/bin:/bin", "LANG=C.UTF-8", "GORACE=atexit_sleep_ms=0",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	}, gitIdentity...)
	m.put("home/.keep", "")
	m.put("app/.keep", "")
	return m
}

func (m machine) at(name string) string { return filepath.Join(m.root, name) }

func (m machine) put(name, content string) { write(m.T, m.at(name), content) }

func (m machine) try(dir string, extra []string, args ...string) (string, error) {
	ctx, stop := context.WithTimeout(m.Context(), 2*time.Minute)
	defer stop()
	var stderr strings.Builder
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Dir = m.at(dir)
	command.Env = slices.Concat(extra, m.env)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%v: %w\n%s%s", args, err, out, &stderr)
	}
	return string(out), err
}

func (m machine) must(dir string, args ...string) string {
	m.Helper()
	out, err := m.try(dir, nil, args...)
	if err != nil {
		m.Fatal(err)
	}
	return out
}

// call is one use of a tool by the scripted model.
type call struct {
	tool  string
	input map[string]string
}

// claude runs Claude Code against a server on loopback, whose model makes each call in turn.
// It returns all the text of the last request: what the model was shown.
func (m machine) claude(dir string, args []string, calls ...call) (shown string) {
	m.Helper()
	var lock sync.Mutex
	turn := 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lock.Lock()
		defer lock.Unlock()
		var request struct{ System, Messages json.RawMessage }
		if json.NewDecoder(r.Body).Decode(&request) != nil || request.Messages == nil {
			http.NotFound(w, r)
			return
		}
		shown = textOf(request.System) + textOf(request.Messages)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, answer(turn, calls))
		turn++
	}))
	defer server.Close()
	// As its proxy, the server also gets, and refuses, whatever else Claude Code would send out.
	api := []string{
		"ANTHROPIC_BASE_URL=" + server.URL, "ANTHROPIC_API_KEY=made-up", "HTTPS_PROXY=" + server.URL,
		"NO_PROXY=127.0.0.1",
	}
	_, err := m.try(dir, api, append([]string{claudeCode}, args...)...)
	if err != nil {
		m.Fatal(err)
	}
	lock.Lock()
	defer lock.Unlock()
	return shown
}

func (m machine) converse(dir string, calls ...call) string {
	m.Helper()
	return m.claude(dir, []string{"-p", "hello"}, calls...)
}

// textOf gathers the text of a string, or of a list of messages or blocks.
func textOf(raw json.RawMessage) (text string) {
	var parts []struct{ Text, Content json.RawMessage }
	if json.Unmarshal(raw, &text) == nil || json.Unmarshal(raw, &parts) != nil {
		return text + "\n"
	}
	for _, part := range parts {
		text += textOf(part.Text) + textOf(part.Content)
	}
	return text
}

// answer is a streamed reply of the Messages API: the next call, or a last word.
func answer(turn int, calls []call) string {
	block := `{"type":"text","text":""}`
	delta := `{"type":"text_delta","text":"done"}`
	reason := "end_turn"
	if turn < len(calls) {
		input, _ := json.Marshal(calls[turn].input)
		quoted, _ := json.Marshal(string(input))
		block = fmt.Sprintf(`{"type":"tool_use","id":"toolu_%d","name":%q,"input":{}}`, turn, calls[turn].tool)
		delta = `{"type":"input_json_delta","partial_json":` + string(quoted) + `}`
		reason = "tool_use"
	}
	const usage = `"usage":{"input_tokens":1,"output_tokens":1}`
	var stream strings.Builder
	for _, event := range [][2]string{
		{
			"message_start",
			fmt.Sprintf(
				`,"message":{"id":"msg_%d","type":"message","role":"assistant","model":"scripted","content":[],%s}`,
				turn, usage,
			),
		},
		{"content_block_start", `,"index":0,"content_block":` + block},
		{"content_block_delta", `,"index":0,"delta":` + delta},
		{"content_block_stop", `,"index":0`},
		{"message_delta", `,"delta":{"stop_reason":"` + reason + `"},` + usage},
		{"message_stop", ""},
	} {
		fmt.Fprintf(&stream, "event: %s\ndata: {\"type\":%[1]q%s}\n\n", event[0], event[1])
	}
	return stream.String()
}
