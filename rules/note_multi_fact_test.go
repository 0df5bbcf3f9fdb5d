package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mnemolint/lint"
)

const chores = `Lift the roof and rest it upside down on the grass, well away from the entrance and the flight path
Puff cool smoke across the crown board, then wait until the guards have gone down to gorge on nectar
Prise the supers apart with the flat end of the tool, twisting gently so the propolis seal gives way
Shake stragglers off the excluder and scrape burr comb into a lidded bucket for rendering in winter
Slide out the dummy board to gain working space, leaning it against the stand where nobody can trip
Hold each brood frame over the box with sunlight behind you, searching cell bottoms for upright eggs
Count capped drone patches along lower bars, uncapping a sample with a fork to reveal reddish mites
Inspect larvae for pearly colour and segments, since melted brown shapes point towards notifiable disease
Weigh stores by hefting one side, comparing against the figure pencilled inside the lid last visit
Swap blackened combs for fresh foundation at the flanks, never splitting the warm nest in chilly weather
Push everything tight to restore spacing, which prevents wild brace bridges from forming between lugs
Strap the stack against badgers and gales, then record temper, queen status and actions in the diary`

func TestOneFactIsLeftAlone(t *testing.T) {
	steps := strings.Split(chores, "\n")
	section := func(heading string, from, to int) string {
		return "## " + heading + "\n\n" + strings.Join(steps[from:to], ". ") + ".\n\n"
	}
	for _, body := range []string{
		"The weekly inspection goes like this.\n\n1. " + strings.Join(steps,
			".\n1. ") + ".\n\nAllow half an hour for each colony.",
		section("Step 1: open", 0, 4) + section("Step 2: look", 4, 8) + section("Step 3: close", 8, 12),
		"# The lost swarm\n\n" + section("What happened", 0, 3) + section("Timeline", 3, 6) + section("Root cause", 6,
			9) + section("Fix", 9, 12),
		strings.Join(steps[:4], ". ") + ".\n\n" + strings.Join(steps[3:7], ". ") + ".\n\n" + strings.Join(steps[6:10],
			". ") + ".\n\n**Why:** " + steps[1] + ".",
		"Never force push.\n\nA rebase once erased a colleague's hotfix.\n\nUse merge commits instead.",
		"1. Stop the worker.\n2. Drain the queue.\n3. Apply the migration.\n4. Start everything again.",
		"1. The client sends a nonce.\n2. The server signs a challenge.\n3. The browser stores a cookie.",
		"Release checklist\n\n- Bump the version number.\n- Update the changelog.\n- Tag the commit.",
		"## What happened\nCheckout went down for an hour.\n\n## Why\nA certificate expired.\n\n## Next time\n" +
			"Alert thirty days ahead.",
		"**Symptom:** blank page.\n\n**Cause:** stale service worker.\n\n**Fix:** bump the cache key.",
		"Deploys freeze on Fridays.\n\nAlso, deploys freeze the day before a holiday.",
		"Run the linter before pushing.\n\nAlso run the formatter.",
		"本番DBは毎晩バックアップされる。\n\nそのため、深夜の移行は避ける。\n\n例えば三時は危険だ。",
		"不要在周五发布。\n\n因为周末没有人值班。\n\n如果必须发布，先通知负责人。",
		"The user is a data scientist. She is new to React. Explain frontend ideas by analogy.",
		"Pipeline bugs are tracked in Linear.\n\nLook in the INGEST project.\n\nTickets carry the owner's name.",
		"Ne pas simuler la base.\n\nUn faux a déjà masqué une migration cassée.\n\nLancer plutôt un conteneur.",
		"The hall closes on 5 March.\n\nBuilders are replacing the roof.\n\nRefuse any booking after that date.",
		"Unrelated changes go in their own commit.\n\nUnrelated formatting makes review slow.",
		"Use pnpm.\n\n**Why:** lockfile drift.\n\n**How to apply:** replace npm install.\n\n**Why this matters:** " +
			"CI breaks.",
		"## Before\nBuilds took ten minutes.\n\n## After\nCaching cut that to two.",
		"## Pros\nFast startup, small image.\n\n## Cons\nMusl breaks native wheels.",
	} {
		found := (tree{"a.md": note(body)}).check(t, "note-multi-fact")
		if len(found) > 0 {
			t.Errorf("%q: %s", body, found[0].Message)
		}
	}
}

func TestSeveralFactsAreFoundAndPlaced(t *testing.T) {
	var diary strings.Builder
	for day, chore := range strings.Split(chores, "\n") {
		diary.WriteString("**2031-05-1" + string(rune('0'+day%10)) + ":** " + chore + ".\n\n")
	}
	steps := strings.Split(chores, "\n")
	for _, body := range []string{
		diary.String(),
		strings.Join(steps[:4], ". ") + ".\n\n**Why:** calm bees.\n\n**How to apply:** on each visit.\n\n" +
			strings.Join(steps[5:11], ". ") + ".",
		"The user lives in Lyon.\n\nBackups go to the cold storage bucket.\n\nNever merge on a Friday.",
		"- The API gateway times out after thirty seconds.\n- Design uses Figma.\n- The CEO prefers phone calls.",
		"Prefer tabs over spaces in Go files.\n\nBy the way, the office closes at six on Fridays.",
		"本番データベースは毎晩バックアップされる。\n\nロゴの色は濃い緑に固定する。\n\n請求書は月初に送付する。",
		"用户喜欢简短的回答。\n\n生产环境使用三台服务器。\n\n发票每月一号寄出。",
		"Сервер перезагружается каждую ночь.\n\nКлиент любит короткие отчёты.\n\nЛоготип должен быть зелёным.",
		"배포는 금요일에 금지된다.\n\n로고 색상은 초록색이다.\n\n청구서는 매월 초에 발송한다.",
		"O servidor reinicia à meia-noite.\n\nAlém disso, o cliente prefere faturas em papel.",
		"Tests run with pytest. The marketing site is on Webflow. Lunch is at noon.",
		"## Database\nWe use Postgres 16.\n\n## Styling\nTailwind only, no custom CSS.",
		"Misc notes:\n\n- The staging VPN needs a token.\n- Sprint reviews are on Thursdays.\n- Icons come from " +
			"the Lucide set.",
		"Toujours écrire les commits en anglais.\n\n**Pourquoi :** l'équipe est internationale.\n\nNe jamais " +
			"déployer le vendredi.\n\n**Pourquoi :** personne n'est d'astreinte.",
		"The queue holds ten thousand jobs. On another note, Maria leads the design team.",
		"Staging resets on Mondays.\nThe user dislikes emoji.\nRefunds need a manager's approval.",
		"Use UTC for all timestamps.\n\nThe warehouse in Ghent closes in August.\n\nAsk Legal before adding a font.",
		"**Auth:** sessions last a day.\n**Billing:** Stripe handles tax.\n**Docs:** written in AsciiDoc.",
		"- Use pnpm, never npm\n- Staging lives in Dublin\n- Designers review on Fridays",
		"Never print in colour.\n\nThe warehouse closes in August.\n\nThe user is vegetarian.",
		"Run migrations by hand.\n\nAlso, never put emoji in commit messages.",
		"测试环境每天重启。客户喜欢表格。发票月初寄出。",
	} {
		found := tree{"a.md": note(body)}.check(t, "note-multi-fact")
		if len(found) != 1 || len(found[0].Related) < 2 || found[0].Related[0].Offset >= found[0].Related[1].Offset {
			t.Errorf("%q: %v", body, found)
		}
	}
}

func TestOnlyStrongEvidenceIsAWarning(t *testing.T) {
	const bare = "The gate sticks in frost.\n\nHoney sells best in December.\n\nVeils are washed each spring."
	for _, c := range []struct {
		name, body, config string
		want               lint.Severity
	}{
		{"a.md", bare, "", lint.Info},
		{"a.md", "The deploy failed on Tuesday. The disk was full. We added log rotation.", "", lint.Info},
		{
			"a.md", "Nie freitags deployen.\n\nAm Wochenende hat niemand Bereitschaft.\n\nBis Montag warten.", "",
			lint.Info,
		},
		{"a.md", bare, "rules: {note-multi-fact: error}", lint.Info},
		{"a.md", bare, "settings: {note-multi-fact: {confidence: 0.5}}", lint.Warning},
		{"yard-notes.md", bare, "", lint.Warning},
		{"yard-notes.md", bare, "settings: {note-multi-fact: {confidence: 1}}", lint.Info},
		{"a.md", "Two unrelated things: the gate sticks, and honey sells best in December.", "", lint.Warning},
		{"a.md", "The gate sticks in frost.\n\nBy the way, honey sells best in December.", "", lint.Warning},
	} {
		found := tree{c.name: note(c.body), ".mnemolint.yaml": c.config}.check(t, "note-multi-fact")
		if len(found) != 1 || found[0].Severity != c.want ||
			!strings.Contains(found[0].Help, "mnemolint-ignore-file") ||
			strings.Contains(found[0].Message, "may hold") != (c.want == lint.Info) {
			t.Errorf("%s %q %s: %v", c.name, c.body, c.config, found)
		}
	}
}

func TestNoCutPartsARuleFromItsReason(t *testing.T) {
	steps := strings.Split(chores, "\n")
	var body strings.Builder
	for i := 0; i < len(steps); i += 4 {
		fmt.Fprintf(&body, "%s.\n\n%s.\n\n**Why:** %s.\n\n**Mind the weather.**\n\n**How to apply:** %s.\n\n", steps[i],
			steps[i+1], steps[i+2], steps[i+3])
	}
	var lines []int
	for _, start := range (tree{"a.md": note(body.String())}).check(t, "note-multi-fact")[0].Related {
		lines = append(lines, start.File.Position(start.Offset).Line)
	}
	if !slices.Equal(lines, []int{4, 14, 24}) {
		t.Error(lines)
	}
}
