package review

import (
	"fmt"
	"io"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint/prose"
	"mnemolint/lint/wording"
)

// Result is the JSON form of a review.
type Result struct {
	Version int      `json:"version"`
	Changes []Change `json:"changes"`
	Lost    []Loss   `json:"lost"`
	// Accepted and Restored hold the changes that --accept or --restore has settled. Changes
	// holds those that still wait.
	Accepted []Change `json:"accepted,omitempty"`
	Restored []Change `json:"restored,omitempty"`
}

// The kinds of loss.
const (
	LostDetail  = "detail"
	LostWarning = "warning"
)

// Loss is a detail that no file holds any more, or a warning that left the loaded index.
type Loss struct {
	Kind string `json:"kind"`
	// Path is the file that had it, relative to Folder.
	Path   string `json:"path"`
	Text   string `json:"text"`
	Folder string `json:"folder"`
}

// Lost returns what the changes dropped. It holds no part of a secret.
func (r *Review) Lost() []Loss {
	if len(r.Changes) == 0 {
		return nil
	}
	renamed := map[string]string{}
	for _, change := range r.Changes {
		if change.Kind == Renamed {
			renamed[change.From] = change.Path
		}
	}
	secrets := display.SecretsOf(r.Accepted, r.Folder.Model)
	var losses []Loss
	for _, found := range prose.Lost(r.Accepted, r.Folder.Model, renamed) {
		loss := Loss{Kind: LostDetail, Path: found.Path, Text: found.Text, Folder: r.Folder.Path}
		if found.IsWarning {
			loss.Kind = LostWarning
			loss.Text = secrets.Mask(found.Text)
		} else if secrets.Overlap(found.Text) {
			continue
		}
		losses = append(losses, loss)
	}
	return losses
}

// WriteLost prints the lost warnings one to a line, then the lost details of each file on one line.
func WriteLost(w io.Writer, palette display.Palette, losses []Loss) {
	const longestDetail = 160
	if len(losses) == 0 {
		fmt.Fprintln(w, "Nothing was lost: no code span, address or number is gone, and no warning has left the index.")
		return
	}
	var warnings, paths []string
	details := map[string][]string{}
	for _, loss := range losses {
		if loss.Kind == LostWarning {
			warnings = append(warnings, loss.Text)
			continue
		}
		if details[loss.Path] == nil {
			paths = append(paths, loss.Path)
		}
		details[loss.Path] = append(details[loss.Path], "`"+wording.Shorten(loss.Text, longestDetail)+"`")
	}
	if len(warnings) > 0 {
		fmt.Fprintln(w, palette.Bold("Lost: warnings and rules that left their entry in the loaded index"))
	}
	for _, warning := range warnings {
		fmt.Fprintln(w, "  - "+escape.Revealed(warning))
	}
	if len(paths) > 0 {
		fmt.Fprintln(w, palette.Bold("Lost: details that are now nowhere in the folder"))
	}
	for _, path := range paths {
		fmt.Fprintln(w, "  - "+escape.Revealed(path+": "+strings.Join(details[path], ", ")))
	}
}
