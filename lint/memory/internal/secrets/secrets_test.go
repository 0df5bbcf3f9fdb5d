package secrets

import (
	"strings"
	"testing"
)

// Values are built from parts, so that no scanner takes this file for a leak.
var (
	random = strings.Repeat("Zk4"+"qT9"+"wLm2", 6)
	short  = random[:12]
)

func TestSecretsAreFoundWhole(t *testing.T) {
	for _, c := range []struct{ before, value, after string }{
		{"Use ", "gh" + "p_" + random[:36], "."},
		{"_", "sk-" + "ant-api03-" + random, " for now"},
		{"id=", "AK" + "IA" + strings.ToUpper(random[:16]), "&"},
		{"Bearer ", "ey" + "J" + random + "." + random + "." + random, ""},
		{"redis://:", short, "@cache:6379"},
		{"`postgres://app:", "p@" + short, "@db/app`"},
		{"DB_PASSWORD=", short, ";Host=db"},
		{`"password": "`, "Autumn" + "2031!", `",`},
		{"**Password:** `", short, "`"},
		{"The password is ", short, "."},
		{"Mot de passe : ", short, ""},
		{"数据库密码：", short, "，勿外传"},
		{"api_key = ", random[:24], ""},
		{"-----BEGIN " + "RSA PRIVATE KEY-----\n", random + "\n" + random + "\nAb==", "\n-----END RSA PRIVATE KEY-----"},
		{`"-----BEGIN ` + "PRIVATE KEY-----", `\n` + random + `\n`, `-----END PRIVATE KEY-----"`},
	} {
		text := c.before + c.value + c.after
		found := Find(text)
		if len(found) != 1 || text[found[0].Start:found[0].End] != c.value {
			t.Errorf("%q: %v", text, found)
		} else if masked := Mask(text, found); len(masked) != len(text) || strings.Contains(masked, c.value[:6]) {
			t.Errorf("%q is masked as %q", text, masked)
		}
	}
}

func TestLookAlikesAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		"password=$DB_PASSWORD", "password: ${VAULT_2}", "token: <your-token>", "password: process.env.DB_PASS2", "secret: prod-db-credentials-v2",
		"mysql://user:password@localhost", "amqp://guest:guest@localhost", "https://x:%s@host", "http://localhost:8080/a@b", "password: /run/secrets/db1",
		`PASSWORD=\K.*`, "password: argon2id", "password: AES-256-GCM", "password: required", "password: 2031-01-02", "token: getAccessTokenForUser2",
		"token: " + strings.Repeat("3fa9", 10), "secret: 123e4567-e89b-42d3-a456-426614174000", "gh" + "p_" + strings.Repeat("x", 36),
		"AK" + "IA" + "IOSFODNN7EXAMPLE", "sk-learn-pipeline-for-the-second-model-2031", "ssh://git@host:2222/repo", "the password reset-flow-2",
		"-----BEGIN " + "PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----", "a file that starts with -----BEGIN " + "PRIVATE KEY----- is a key",
	} {
		if found := Find(text); len(found) > 0 {
			t.Errorf("%q: %v", text, found)
		}
	}
}
