//go:build unix

package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

// session is the command on a real terminal.
type session struct {
	machine
	pty    *os.File
	screen chan string
	unread string
}

func (m machine) onTerminal(env string, args ...string) *session {
	command := exec.Command(m.mnemolint, args...)
	command.Dir = m.at("app")
	command.Env = slices.Concat(m.env, []string{"NO_COLOR=1", env})
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 120})
	if err != nil {
		m.Fatal(err)
	}
	s := &session{machine: m, pty: terminal, screen: make(chan string, 10_000)}
	go func() {
		defer close(s.screen)
		for buffer := make([]byte, 4096); ; {
			n, err := terminal.Read(buffer)
			s.screen <- string(buffer[:n])
			if err != nil {
				return
			}
		}
	}()
	m.Cleanup(func() {
		_ = terminal.Close()
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return s
}

// sees waits until each text has been printed, in turn.
func (s *session) sees(texts ...string) *session {
	s.Helper()
	for _, text := range texts {
		for !strings.Contains(s.unread, text) {
			select {
			case more, open := <-s.screen:
				s.unread += more
				if !open {
					s.Fatalf("it ended without %q:\n%s", text, s.unread)
				}
			case <-time.After(time.Minute):
				s.Fatalf("%q is not shown:\n%s", text, s.unread)
			}
		}
		_, s.unread, _ = strings.Cut(s.unread, text)
	}
	return s
}

// types sends bytes at once, after as long a pause as a person makes between keys.
func (s *session) types(keys string) *session {
	time.Sleep(300 * time.Millisecond)
	_, err := s.pty.WriteString(keys)
	if err != nil {
		s.Fatal(err)
	}
	return s
}

func (s *session) presses(key string) *session { return s.sees("quit > ").types(key) }

func withExample(t *testing.T) machine {
	t.Parallel()
	m := newMachine(t)
	m.must(".", "cp", "-R", absolute(t, "testdata/example"), "app/memory")
	return m
}

func TestAWalkIsWordedOnItsCardsAndIsOneUndo(t *testing.T) {
	m := withExample(t)
	s := m.onTerminal("", "tidy", "--select", "index-unlisted,note-multi-fact")
	s.sees("1 of 2", "- fix: safe").presses("y").sees("Fixed 1 finding", "draft - split")
	s.presses("y").presses("w").sees("line 8: shop-gift").types("\x15vouchers\r").sees("its description").
		types(" only\r")
	s.sees("line 10").types("\x15\r").sees("what stays").types("\r").sees("vouchers.md", "go back > ").types("\r").
		sees("Split 1 note")
	note := read(t, m.at("app/memory/vouchers.md"))
	if !strings.Contains(note, "one year only\n") || !strings.Contains(note, "Late requests") {
		t.Error(note)
	}
	m.must("app", m.mnemolint, "undo")
	m.must(".", "diff", "-r", absolute(t, "testdata/example"), "app/memory")
}

func TestEscapeArrowsAndPastesAreNoCommands(t *testing.T) {
	m := withExample(t)
	s := m.onTerminal("", "tidy")
	s.presses("\x1b").sees("quit > ").types("\x1b[A").types("\x1bOy").types("yes, sir").types("\x1b[200~").types("y").
		types("\x1b[201~").types("q")
	s.sees("0 changes made, 0 skipped, 4 left")
}

func TestWhatWasSkippedComesLastAndACardCanBeUndone(t *testing.T) {
	m := withExample(t)
	s := m.onTerminal("", "tidy", "--limit", "3")
	s.sees("1 of 3 (1 more").presses("y").presses("u").sees("Undid", "- fix: safe").presses("s").sees("type-invalid").
		presses("r").presses("q").sees("0 changes made, 2 skipped")
	m.onTerminal("", "tidy").sees("1 of 4").presses("s").presses("s").sees("3 of 4", "- fix: safe")
}

func TestACardTouchesNoWorkDoneSinceItWasShown(t *testing.T) {
	m := withExample(t)
	s := m.onTerminal("", "tidy", "--select", "index-unlisted,note-multi-fact").presses("y").
		sees("draft - split", "quit > ")
	m.must("app", m.mnemolint, "link", "shop-notes", "flour-supplier")
	s.types("u").sees(`"link shop-notes flour-supplier" has changed the folder since`)
	s = m.onTerminal("", "tidy", "--select", "note-multi-fact").sees("quit > ")
	m.put("app/memory/shop-notes.md", read(t, m.at("app/memory/shop-notes.md"))+"More.\n")
	s.types("w").sees("line 8").types("\r").sees("its description").types("\r").sees("line 10").types("\x15\r").
		sees("what stays").types("\r")
	s.sees("go back > ").types("\r").sees("shop-notes.md has changed since it was shown")
}

func TestTheEditorIsRunThroughTheShell(t *testing.T) {
	m := withExample(t)
	m.onTerminal(`EDITOR=KIND=project; sed -i "s/decision/$KIND/"`, "tidy", "--select", "type-invalid").presses("e").
		sees("0 left")
}

func TestReviewTakesOneKeyForEachChangeAndAcceptsOnlyWhatItShowed(t *testing.T) {
	m := withExample(t)
	m.must("app", m.mnemolint, "review", "--accept")
	for _, name := range []string{"a", "b", "c"} {
		m.put("app/memory/"+name+".md", "First "+name+".\n")
	}
	s := m.onTerminal("", "review").sees("First a", "quit > ")
	m.put("app/memory/a.md", "Second a.\n")
	s.types("a").sees("has changed since", "Second a").presses("a").sees("First b").presses("r").sees("First c").
		presses("l").sees(": 1 change")
}

func TestReviewStopsIfItsAcceptedCopyIsRemoved(t *testing.T) {
	m := withExample(t)
	state := "XDG_STATE_HOME=" + m.at("state")
	m.must("app", "env", state, m.mnemolint, "review", "--accept")
	m.put("app/memory/a.md", "First.\n")
	s := m.onTerminal(state, "review").sees("quit > ")
	m.must(".", "rm", "-r", "state")
	s.types("l").sees("review --accept")
}

func TestTheLineEditorShowsWhatItSavesOfWideCharacters(t *testing.T) {
	m := withExample(t)
	s := m.onTerminal("", "tidy", "--select", "note-multi-fact").presses("w").sees("line 8").types("\r")
	s.sees("its description").types("\x15礼品券有效期").sees("礼品券有效期").types("\x7f\x7f\x7f")
	// The line is cleared and drawn again. The prompt and three wide characters put the cursor in column 23.
	s.sees("\x1b[Jits description: 礼品券\r" + strings.Repeat("\x1b[C", 23) + "").types("\r")
	s.sees("line 10").types("\x15\r").sees("what stays").types("\r").sees("go back > ").types("\r").sees("Split 1 note")
	m.must("app", "grep", "-rx", "description: 礼品券", "memory")
}

func TestADraftWithNothingToWordTakesYAndEnter(t *testing.T) {
	m := withExample(t)
	m.must("app", "cp", "memory/flour-supplier.md", "memory/flour-twin.md")
	s := m.onTerminal("", "tidy", "--select", "note-duplicate").sees("draft - ", "merge")
	s.presses("y").sees("go back > ").types("\r").sees("Merged")
}
