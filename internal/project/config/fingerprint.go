package config

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"regexp"
	"strings"
)

// These are narrower than SecretName, since a value that they wrongly take for a credential could change unseen. That
// would be so for x-portkey-config, which chooses the model, and for x-token-budget.
var (
	credentialField    = regexp.MustCompile(`(?i)(` + credentialWords + `)$`)
	credentialVariable = regexp.MustCompile(`(?i)(` + credentialWords + `)$|(^|_)(` + credentialWords + `)_`)
)

const (
	credentialWords = `auth(orization)?|key|token|jwt|secret|pass(word|wd|phrase)|cookie|credentials?|sig(nature)?`
	// hashRounds is what OWASP asks of a stored password.
	hashRounds = 600_000
)

// Fingerprint stands for the headers and the query that this machine would send, and is empty if there are none.
// Credentials are left out, so they may be rotated. The rest is hashed as a password is, in case one has an odd name.
// unset names a variable without which there is no telling.
func (p Provider) Fingerprint(salt string) (fingerprint, unset string) {
	sent := map[string]string{}
	add := func(prefix, name, written string) {
		if credentialField.MatchString(name) {
			return
		}
		sent[prefix+name] = Reference.ReplaceAllStringFunc(written, func(reference string) string {
			variable := reference[2 : len(reference)-1]
			if credentialVariable.MatchString(variable) {
				return "${}"
			}
			value := strings.TrimSpace(os.Getenv(variable))
			if value == "" {
				unset = max(unset, variable)
			}
			return value
		})
	}
	for name, written := range p.Headers {
		add("header ", strings.ToLower(name), written)
	}
	for name, written := range p.Query {
		add("query ", name, written)
	}
	if len(sent) == 0 {
		return "", ""
	}
	// Neither can fail: these are texts, and the length is a legal one.
	text, _ := json.Marshal(sent)
	sum, _ := pbkdf2.Key(sha256.New, string(text), []byte("ai-evals provider "+salt), hashRounds, 16)
	return hex.EncodeToString(sum), unset
}
