package secrets

import (
	"slices"
	"strings"
)

// shortestToken is the length of the shortest provider token without a dot in it.
const shortestToken = 20

type provider struct {
	kind     string
	prefixes []string
	// length is the minimum length after the prefix.
	length int
	// parts is how many dot-separated parts the token has at least.
	parts int
}

var providers = []provider{
	{"a GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, 30, 1},
	{"a GitLab token", []string{"glpat-", "gldt-", "glrt-", "glptt-"}, 20, 1},
	{"an Anthropic API key", []string{"sk-ant-"}, 30, 1},
	{"an API key", []string{"sk-"}, 32, 1},
	{"a Stripe key", []string{"sk_live_", "rk_live_", "sk_test_", "whsec_"}, 20, 1},
	{"an AWS access key", []string{"AKIA", "ASIA"}, 16, 1},
	{"a Google API key", []string{"AIza"}, 35, 1},
	{"a Google OAuth secret", []string{"GOCSPX-"}, 24, 1},
	{"a Slack token", []string{"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xoxr-", "xapp-"}, 20, 1},
	{"an npm token", []string{"npm_"}, 36, 1},
	{"a PyPI token", []string{"pypi-AgE"}, 40, 1},
	{"a Hugging Face token", []string{"hf_"}, 30, 1},
	{"a Groq API key", []string{"gsk_"}, 40, 1},
	{"a DigitalOcean token", []string{"dop_v1_", "doo_v1_"}, 60, 1},
	{"a Docker token", []string{"dckr_pat_"}, 24, 1},
	{"a Shopify token", []string{"shpat_", "shpss_"}, 32, 1},
	{"a Supabase token", []string{"sbp_", "sb_secret_"}, 28, 1},
	{"a Tailscale key", []string{"tskey-"}, 28, 1},
	{"a Linear API key", []string{"lin_api_"}, 36, 1},
	{"a Notion token", []string{"ntn_", "secret_"}, 40, 1},
	{"an age secret key", []string{"AGE-SECRET-KEY-"}, 50, 1},
	{"an xAI API key", []string{"xai-"}, 40, 1},
	{"a Perplexity API key", []string{"pplx-"}, 40, 1},
	{"a Replicate token", []string{"r8_"}, 34, 1},
	{"an NVIDIA API key", []string{"nvapi-"}, 40, 1},
	{"a Tavily API key", []string{"tvly-"}, 28, 1},
	{"a Pinecone API key", []string{"pcsk_"}, 40, 1},
	{"a LangSmith API key", []string{"lsv2_pt_", "lsv2_sk_"}, 32, 1},
	{"a Resend API key", []string{"re_"}, 30, 1},
	{"a Brevo API key", []string{"xkeysib-"}, 60, 1},
	{"a Mailgun key", []string{"key-"}, 32, 1},
	{"a Twilio key", []string{"SK"}, 32, 1},
	{"a Square token", []string{"sq0atp-", "sq0csp-"}, 22, 1},
	{"a Databricks token", []string{"dapi"}, 32, 1},
	{"a Figma token", []string{"figd_"}, 36, 1},
	{"a Sentry token", []string{"sntrys_", "sntryu_"}, 40, 1},
	{"a Grafana token", []string{"glsa_", "glc_"}, 32, 1},
	{"a PostHog API key", []string{"phx_"}, 36, 1},
	{"a New Relic key", []string{"NRAK-"}, 27, 1},
	{"an Atlassian token", []string{"ATATT3", "ATCTT3", "ATBB"}, 28, 1},
	{"a Postman API key", []string{"PMAK-"}, 50, 1},
	{"a Netlify token", []string{"nfp_"}, 32, 1},
	{"a Vercel token", []string{"vcp_", "vck_"}, 24, 1},
	{"a Render API key", []string{"rnd_"}, 24, 1},
	{"a Fly.io token", []string{"fo1_", "fm2_"}, 40, 1},
	{"a Heroku API key", []string{"HRKU-"}, 36, 1},
	{"a Cloudflare token", []string{"cfut_", "cfat_"}, 36, 1},
	{"a PlanetScale token", []string{"pscale_tkn_", "pscale_pw_"}, 32, 1},
	{"a Pulumi token", []string{"pul-"}, 40, 1},
	{"a RubyGems API key", []string{"rubygems_"}, 48, 1},
	{"a 1Password token", []string{"ops_eyJ"}, 60, 1},
	{"a Doppler token", []string{"dp.pt.", "dp.st.", "dp.sa."}, 40, 3},
	{"a Google OAuth token", []string{"ya29."}, 40, 2},
	{"a SendGrid key", []string{"SG."}, 60, 3},
	{"a Vault token", []string{"hvs."}, 24, 2},
	{"a JSON web token", []string{"eyJ"}, 60, 3},
}

// byInitial maps a first byte to the indexes of the providers that have a prefix starting with it.
var byInitial = func() (table [256][]int) {
	for i, provider := range providers {
		for _, prefix := range provider.prefixes {
			table[prefix[0]] = slices.Compact(append(table[prefix[0]], i))
		}
	}
	return table
}()

func providerToken(text string, start, end int) (Secret, bool) {
	// Telegram's token follows the bot's number.
	followsNumber := start > 8 && text[start-1] == ':' && isDigit(text[start-2])
	if followsNumber && end-start == 35 && strings.HasPrefix(text[start:], "AA") {
		return Secret{start, end, "a Telegram bot token"}, isTokenBody(text[start:end])
	}
	if end-start < shortestToken && !strings.HasPrefix(text[end:], ".") {
		return Secret{}, false
	}
	// Skip leading underscores and dashes, which may be markdown emphasis.
	for start < end-1 && (text[start] == '_' || text[start] == '-') {
		start++
	}
	for _, i := range byInitial[text[start]] {
		provider := &providers[i]
		for _, prefix := range provider.prefixes {
			if !strings.HasPrefix(text[start:], prefix) {
				continue
			}
			end, whole := endOfParts(text, end, provider.parts)
			body := text[min(start+len(prefix), end):end]
			if whole && len(body) >= provider.length && isTokenBody(body) {
				return Secret{start, end, provider.kind}, true
			}
		}
	}
	return Secret{}, false
}

func endOfParts(text string, end, parts int) (int, bool) {
	for ; parts > 1; parts-- {
		if end+1 >= len(text) || text[end] != '.' || !isWordByte[text[end+1]] {
			return end, false
		}
		for end++; end < len(text) && isWordByte[text[end]]; {
			end++
		}
	}
	return end, true
}

func isTokenBody(body string) bool {
	isIdentifier := isName(body) && strings.ContainsAny(body, "-_.")
	return !isPlaceholder(body, tokenPlaceholders) && !isIdentifier && !isMadeOfWords(body) && distinctBytes(body) >= 8
}
