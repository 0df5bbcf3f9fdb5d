package secrets

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
)

// Values are built from parts, so that no scanner takes this file for a leak.
var (
	random = strings.Repeat("Zk4"+"qT9"+"wLm2", 6)
	short  = random[:12]
	hex    = strings.Repeat("9c04e7"+"b1d5a83f62", 2)
	uuid   = hex[:8] + "-" + hex[8:12] + "-4" + hex[13:16] + "-a" + hex[17:20] + "-" + hex[20:]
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
		{"MAILER_API_KEY=", hex, ""},
		{"The API key for staging is ", uuid, "."},
		{"Authorization: Bearer ", hex + hex, ""},
		{"Authorization: Basic ", random[:28] + "==", ""},
		{"ROLE_KEY=", random[:40], ""},
		{"Name=x;AccountKey=", random[:40] + "==", ";Suffix=y"},
		{"| Password | ", short, " |"},
		{"| Host | Password | Port |\n|---|---|---|\n| db | `", short, "` | 5432 |\n| web | none | 80 |"},
		{"**Password (prod):** ", short, ""},
		{"Password: “", short, "”"},
		{"Mot de passe : « ", short, " »"},
		{"DB_PASS=", "Autumn" + "2031", ""},
		{`passphrase: "`, "Tr0ut! river " + "bend Oak", `" opens it`},
		{"`curl -s -u deploy:", short, " https://ci.example.com`"},
		{"mysql -u root -p", short, " shop"},
		{"run it with --password ", "Autumn" + "2031!", ""},
		{"https://hooks.slack" + ".com/services/T01ABCDEFGH/B01ABCDEFGH/", random[:24], ""},
		{"https://discord" + ".com/api/webhooks/1234567890/", random, ""},
		{"bot 123456789:", "AA" + random[:33], ""},
		{"", "xai" + "-" + random, ""},
		{"密钥：", hex, "。"},
		{"api_key = ", random[:24], ""},
		{"The token for the hosting panel (read only): `", random[:40], "`"},
		{"Deploy token of the staging cluster, renewed in May: ", hex, ""},
		{"The API key that the mailer uses is `", random[:32], "`."},
		{"Token for the DNS zone:\n\n```\n", random[:40], "\n```"},
		{"The password of the till in the back room is `", "Autumn" + "2031", "`."},
		{"Owner: `kim@studio.test` / `", "Autumn" + "2031!", "`"},
		{"Login: kim / ", "Autumn" + "2031!", " (staging)"},
		{"kim@studio.test/", "Autumn" + "2031!", ""},
		{"sign in with pwd ", "Autumn" + "2031!", ""},
		{"password `", "Autumn" + "2031", "` for now"},
		{"관리자 비번은 ", "Autumn" + "2031!", " 입니다"},
		{"Yönetici şifresi: ", "Autumn" + "2031", ""},
		{"Hasło: ", short, ""},
		{"| Host | User / password (dev) |\n|---|---|\n| db | kim / ", short, " |"},
		{
			"-----BEGIN " + "RSA PRIVATE KEY-----\n", random + "\n" + random + "\nAb==",
			"\n-----END RSA PRIVATE KEY-----",
		},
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
		"password=$DB_PASSWORD", "password: ${VAULT_2}", "token: <your-token>", "password: process.env.DB_PASS2",
		"secret: prod-db-credentials-v2",
		"mysql://user:password@localhost", "amqp://guest:guest@localhost", "https://x:%s@host",
		"http://localhost:8080/a@b", "password: /run/secrets/db1",
		`PASSWORD=\K.*`, "password: argon2id", "password: AES-256-GCM", "password: required", "password: 2031-01-02",
		"token: getAccessTokenForUser2",
		"token: " + strings.Repeat("3fa9", 10), "request " + uuid, "commit " + hex, "cache key: " + hex,
		"idempotencyKey=" + uuid, "public key: " + random, "key: sha256:" + hex,
		"The token was revoked in commit `" + hex + "`", "The token's ID is: " + hex,
		"Key finding: `" + random[:30] + "`",
		"The token expired. Its replacement came from run `" + random[:30] + "`",
		"password reset is in `Release2031.md`",
		"kim@studio.test / lee2031@studio.test", "git@host.test/team2031x", "Admin pages use react / next@14.2",
		"Windows2019 / Server2022",
		"The password bug from May is `studio#2031`", "The token limit is: 200000",
		"password: 12+chars", "render_pass: GBuffer2", "token: ERC20UpgradeableV2", "token: 0x" + hex + hex[:8],
		"bypass: " + short, "mysql -u root -p shop2031db",
		"curl -u $USER:$PASS", "passphrase: ask the owner for it",
		"| Token | Meaning |\n|---|---|\n| `color-bg-2` | page |",
		"https://hooks.slack" + ".com/services/T00/B00/XXXXXXXXXXXXXXXXXXXXXXXX",
		"re_export_all_the_public_names_from_v2_module", "gh" + "p_" + strings.Repeat("x", 36),
		"AK" + "IA" + "IOSFODNN7EXAMPLE", "sk-learn-pipeline-for-the-second-model-2031", "ssh://git@host:2222/repo",
		"the password reset-flow-2",
		"-----BEGIN " + "PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
		"a file that starts with -----BEGIN " + "PRIVATE KEY----- is a key",
	} {
		found := Find(text)
		if len(found) > 0 {
			t.Errorf("%q: %v", text, found)
		}
	}
}

// Baselines and fingerprints hold these names. New providers go at the end of the list, and no name is ever reworded.
func TestKindsKeepTheirNames(t *testing.T) {
	names := key.kind() + password.kind()
	for _, p := range providers[:56] {
		names += p.kind
	}
	got := fmt.Sprintf("%.8x", sha256.Sum256([]byte(names)))
	if got != "d466d4ad92f14d5c" {
		t.Errorf("a kind of secret was renamed: %s", got)
	}
}

func TestTheNameOfAnAlgorithmIsNoPassword(t *testing.T) {
	for _, name := range []string{"PBKDF2WithHmacSHA512", "Argon2id", "ChaCha20Poly1305", "PBEWithMD5AndDES"} {
		found := Find("password: " + name)
		if len(found) > 0 {
			t.Error(name)
		}
	}
}
