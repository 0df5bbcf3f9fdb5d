package facts

import (
	"fmt"
	"math"

	"mnemolint/lint/wording"
)

// evidence describes the strongest signals in words. turnsAt is the passage where the subject changes most sharply.
func (r *reading) evidence(s *signals, turnsAt int, turns bool) string {
	counted := func(signal int) int { return int(math.Round(math.Expm1(s[signal]))) }
	if s[rules] > 0 {
		return ownReasons(counted(rules) + 1)
	}
	const few = 4
	starts, kind := r.sections()
	if turns && len(starts) < few || len(starts) < 2 && turnsAt > 0 {
		return r.turnEvidence(turnsAt)
	}
	evidence := fmt.Sprintf("it runs to about %d words", r.length/60*10)
	if len(starts) > 1 {
		evidence += " in " + wording.Count(len(starts), kind)
	}
	if counted(datedParts) > 1 {
		evidence += fmt.Sprintf(", under %d dates", counted(datedParts))
	}
	if s[cohesion] < 0.12 {
		evidence += ", with few words in common between its parts"
	} else {
		evidence += ", and it covers several subjects"
	}
	share := s[offTopic]
	if share >= 0.25 && r.Note.Description() != "" {
		evidence += fmt.Sprintf(", and %d%% of it barely touches its description", int(share*20)*5)
	} else if s[containerName] > 0 {
		evidence += ", and is named as a collection"
	}
	return evidence
}

func ownReasons(statements int) string {
	return fmt.Sprintf(`%d statements each have their own "Why" or "How to apply"`, statements)
}

func (r *reading) turnEvidence(at int) string {
	return fmt.Sprintf(
		"from line %d on it turns to something else, with few words in common with its start or its description",
		r.Note.Position(r.passages[at].Start).Line,
	)
}
