package claude

// The hook events that mnemolint answers.
const (
	PostToolUse  = "PostToolUse"
	SessionStart = "SessionStart"
	Stop         = "Stop"
	SubagentStop = "SubagentStop"
)

// MaxContext is how many characters of a hook's answer Claude is given.
const MaxContext = 10_000

// MaxOutput is how many characters of a command's output Claude is given.
const MaxOutput = 30_000

// Event is what Claude Code sends a hook. Other fields are ignored.
type Event struct {
	Name      string       `json:"hook_event_name"`
	Directory string       `json:"cwd"`
	Tool      string       `json:"tool_name"`
	Input     ToolInput    `json:"tool_input"`
	Response  ToolResponse `json:"tool_response"`
	Session   string       `json:"session_id"`
	Agent     string       `json:"agent_type"`
	// Resumed is set on a Stop event that ends an extra turn caused by a hook.
	Resumed bool `json:"stop_hook_active"`
}

// ToolInput is the input of the Read, Write, Edit and MultiEdit tools.
type ToolInput struct {
	File string `json:"file_path"`
	Replacement
	Edits []Replacement `json:"edits"`
}

// ToolResponse is what the Write and Edit tools report.
type ToolResponse struct {
	// Type is "create" or "update" after a Write.
	Type string `json:"type"`
	// Original is the file's text from before the tool ran.
	Original string `json:"originalFile"`
}

// Replacement is one replacement of text.
type Replacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

// IsWrite reports whether the event follows a write of a whole file.
func (e Event) IsWrite() bool { return e.Name == PostToolUse && e.Tool == "Write" }

// MakesFile reports whether the event follows a write of a file that did not exist.
func (e Event) MakesFile() bool { return e.IsWrite() && e.Response.Type == "create" }

// IsRead reports whether the event follows the reading of a file.
func (e Event) IsRead() bool { return e.Name == PostToolUse && e.Tool == "Read" }

// IsEdit reports whether the event follows a change within a file.
func (e Event) IsEdit() bool {
	return e.Name == PostToolUse && (e.Tool == "Edit" || e.Tool == "MultiEdit")
}

// Answer is what a hook prints to tell Claude something.
type Answer struct {
	// ForUser is shown to the user, and not to Claude.
	ForUser string `json:"systemMessage,omitempty"`
	Output  struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput,omitzero"`
}
