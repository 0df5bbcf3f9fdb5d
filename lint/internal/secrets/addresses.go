package secrets

import (
	"regexp"
	"strings"
)

// webhook matches a URL that lets anyone who knows it post messages. The capture group is its secret part.
var webhook = regexp.MustCompile(`^(?:hooks\.slack\.com/(?:services|workflows|` +
	`triggers)/\w+/\w+/|(?:\w+\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d+/|` +
	`[\w-]+\.webhook\.office\.com/webhookb2/[\w@-]+/IncomingWebhook/|` +
	`api\.telegram\.org/bot\d+:|open\.(?:feishu\.cn|larksuite\.com)/open-apis/bot/v2/hook/)([\w/-]{20,})`)

// inAddress reads a webhook, or user:password@host, at the offset after "://".
func inAddress(text string, offset int) (Secret, bool) {
	address := text[offset:min(len(text), offset+longestValue)]
	end := strings.IndexFunc(address, endsValue)
	if end >= 0 {
		address = address[:end]
	}
	if strings.Contains(address, "hook") || strings.Contains(address, "/bot") {
		at := webhook.FindStringSubmatchIndex(address)
		if at != nil && isTokenBody(address[at[2]:at[3]]) {
			return Secret{offset + at[2], offset + at[3], "a webhook's secret address"}, true
		}
	}
	authority, _, _ := strings.Cut(address, "/")
	return afterUser(authority[:max(0, strings.LastIndexByte(authority, '@'))], offset, "a password in a URL")
}

// afterUser returns the password of "user:password", which stands at offset.
func afterUser(pair string, offset int, kind string) (Secret, bool) {
	user, value, _ := strings.Cut(pair, ":")
	isPlainWords := isName(value) && digitRuns(value) == 0
	if len(value) < 6 || value == user || isReference(value) || isPlainWords {
		return Secret{}, false
	}
	return Secret{offset + len(user) + 1, offset + len(pair), kind}, true
}

// commands are programs that take a password in a flag whose name does not say so, such as "mysql -p".
var (
	commands     = []string{"curl", "mysql", "mysqldump", "mariadb", "sshpass", "redis-cli"}
	userFlag     = regexp.MustCompile(` (?:-u|--user)[ =]?["']?([^\s"'` + "`]+)")
	passwordFlag = regexp.MustCompile(`^(?:(?:mysql|mariadb).*? -p|sshpass -p ?|redis-cli.*? -a )`)
)

// inCommand reads the password on the line of a command that starts at offset.
func inCommand(text string, offset int) (Secret, bool) {
	line, _, _ := strings.Cut(text[offset:min(len(text), offset+longestValue)], "\n")
	at := userFlag.FindStringSubmatchIndex(line)
	if at != nil && strings.HasPrefix(line, "curl") {
		return afterUser(line[at[2]:at[3]], offset+at[2], password.kind())
	}
	flag := passwordFlag.FindString(line)
	if flag != "" && !strings.HasPrefix(line[len(flag):], " ") {
		return password.valueAt(text, offset+len(flag), true)
	}
	return Secret{}, false
}
