package lint

import (
	"slices"

	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

// withholdFixes takes away the fixes that must not be made, whichever rule offers them.
func (l Linter) withholdFixes(findings []Finding) {
	obstacles := map[*memory.File]string{}
	for i, finding := range findings {
		if finding.Fix == nil || len(finding.Fix.Edits) == 0 {
			findings[i].Fix = nil
			continue
		}
		fix := *finding.Fix
		if fix.File == nil {
			fix.File = finding.File
		}
		findings[i].Fix = &fix
		obstacle, known := obstacles[fix.File]
		if !known {
			obstacle = l.obstacleToEditing(fix.File)
			obstacles[fix.File] = obstacle
		}
		if obstacle == "" && !fix.Unsafe && touchesSecret(fix) {
			obstacle = "the edit would touch a secret"
		}
		if obstacle != "" {
			findings[i] = finding.WithoutFix(obstacle)
		}
	}
}

func (l Linter) obstacleToEditing(file *memory.File) string {
	if file.Excluded {
		return file.Path + " is excluded"
	}
	if err := edit.Obstacle(file); err != nil {
		return err.Error()
	}
	if l.Writable != nil {
		if err := l.Writable(file.Path); err != nil {
			return err.Error()
		}
	}
	return ""
}

// Rules only see masked text, so a fix that touches a secret could destroy it unknowingly.
func touchesSecret(fix Fix) bool {
	return slices.ContainsFunc(fix.Edits, func(e Edit) bool {
		secrets := fix.File.Secrets
		next, _ := slices.BinarySearchFunc(secrets, e.Span.Start+1, func(secret memory.Secret, end int) int {
			return secret.End - end
		})
		return next < len(secrets) && secrets[next].Start < e.Span.End
	})
}
