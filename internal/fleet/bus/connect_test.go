package bus_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nkeys"
	"github.com/stretchr/testify/require"

	"aievals/internal/fleet/bus"
	"aievals/internal/fleet/bus/bustest"
	"aievals/internal/project/input"
	"aievals/internal/testenv"
)

const secret = "hunter2"

func connects(t *testing.T, urls string, options bus.Options) *bus.Bus {
	t.Helper()
	b, err := bus.Connect(t.Context(), urls, options)
	require.NoError(t, err)
	t.Cleanup(b.Close)
	return b
}

func refused(t *testing.T, urls string, options bus.Options, message string) {
	t.Helper()
	_, err := bus.Connect(t.Context(), urls, options)
	require.ErrorContains(t, err, message)
	require.ErrorAs(t, err, new(*input.Error))
	require.NotContains(t, err.Error(), secret)
}

func TestPasswordsAndTokens(t *testing.T) {
	t.Parallel()
	const password = secret + ",/@#"
	url := bustest.StartWith(t, fmt.Sprintf(`authorization {users: [{user: u, password: %q}, {user: mute, password: p, permissions: {publish: other}}]}`, password)).URL
	connects(t, "nats://"+testenv.FreeAddress(t)+", "+url, bus.Options{User: "u", Password: password})
	refused(t, url, bus.Options{}, "Authorization Violation; check --nats-user and AI_EVALS_NATS_PASSWORD")
	refused(t, url, bus.Options{User: "u", Password: secret}, "Authorization Violation")
	refused(t, strings.Replace(url, "//", "//u:"+secret+"@", 1), bus.Options{}, "cannot connect to "+url)
	refused(t, url, bus.Options{Password: secret}, "needs --nats-user")
	refused(t, url, bus.Options{User: "mute", Password: "p"}, "this user may not use JetStream")

	url = bustest.StartWith(t, "authorization {token: "+secret+"}").URL
	connects(t, url, bus.Options{Token: secret})
	refused(t, url, bus.Options{Token: secret + "x"}, "AI_EVALS_NATS_TOKEN")
}

func TestAMalformedURLShowsNoSecret(t *testing.T) {
	for _, url := range []string{
		"nats://u:" + secret + "@[broken", "nats://" + secret + ",x@127.0.0.1:1", "nats://u:" + secret + ",x@127.0.0.1:1",
		"nats://" + secret + "/x@127.0.0.1:1", "nats://" + secret + "#@127.0.0.1:1", "redis://:" + secret + "@127.0.0.1:1", "", "nats://127.0.0.1:1,",
	} {
		refused(t, url, bus.Options{}, "expected a URL")
	}
	require.Equal(t, "tls://a:1,nats://b,c", bus.WithoutCredentials("tls://user:p@ss@a:1,token@b,c"))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func credsOf(t *testing.T, account nkeys.KeyPair) string {
	user := must(nkeys.CreateUser())
	creds := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account)), must(user.Seed())))
	path := filepath.Join(t.TempDir(), "user.creds")
	require.NoError(t, os.WriteFile(path, creds, 0o600))
	return path
}

func TestACredentialsFile(t *testing.T) {
	t.Parallel()
	operator, system, account := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount())
	claims, systemClaims := jwt.NewAccountClaims(must(account.PublicKey())), jwt.NewAccountClaims(must(system.PublicKey()))
	claims.Limits.DiskStorage, claims.Limits.MemoryStorage = jwt.NoLimit, jwt.NoLimit
	url := bustest.StartWith(t, fmt.Sprintf("operator: %s\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {%[2]s: %s, %s: %s}",
		must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator)),
		systemClaims.Subject, must(systemClaims.Encode(operator)), claims.Subject, must(claims.Encode(operator)))).URL

	creds := credsOf(t, account)
	connects(t, url, bus.Options{Creds: creds})
	refused(t, url, bus.Options{Creds: credsOf(t, must(nkeys.CreateAccount()))}, "or --nats-creds")
	refused(t, url, bus.Options{Creds: creds + "x"}, "no such file")
	refused(t, url, bus.Options{Creds: bustest.Certificates(t).Key}, "does not hold a user's JWT and seed")
	refused(t, url, bus.Options{Creds: string(must(os.ReadFile(creds))) + secret}, "expected the name of a file")
}

func TestTLS(t *testing.T) {
	t.Parallel()
	ours, theirs := bustest.Certificates(t), bustest.Certificates(t)
	url := bustest.StartWith(t, fmt.Sprintf("tls {cert_file: %q, key_file: %q, ca_file: %q, verify: true, timeout: 60}", ours.Cert, ours.Key, ours.CA)).URL
	connects(t, url, bus.Options{TLS: ours})
	for message, files := range map[string]bus.TLSFiles{
		"with --nats-ca":             {CA: theirs.CA, Cert: ours.Cert, Key: ours.Key},
		"wants a client certificate": {CA: ours.CA},
		"that it trusts":             {CA: ours.CA, Cert: theirs.Cert, Key: theirs.Key},
		"does not match":             {CA: ours.CA, Cert: ours.Cert, Key: theirs.Key},
		"go together":                {Cert: ours.Cert},
		"holds no certificate":       {CA: ours.Key},
	} {
		refused(t, url, bus.Options{TLS: files}, message)
	}
	refused(t, strings.Replace(url, "127.0.0.1", "localhost", 1), bus.Options{TLS: ours}, "use a host name that the server's certificate lists")
	refused(t, bustest.Serve(t), bus.Options{TLS: ours}, "the server has no TLS")
}

func TestReplicas(t *testing.T) {
	t.Parallel()
	refused(t, bustest.Serve(t), bus.Options{Replicas: 3}, "cannot keep 3 copies")

	routes := []string{testenv.FreeAddress(t), testenv.FreeAddress(t), testenv.FreeAddress(t)}
	var url string
	for i, route := range routes {
		url = bustest.StartWith(t, fmt.Sprintf(`server_name: n%d, cluster {name: c, listen: %q, routes: ["nats://%s"]}`, i, route, strings.Join(routes, `", "nats://`))).URL
	}
	copies := func(b *bus.Bus, bucket string) (counts []int) {
		must(b.EnsureKeyValue(t.Context(), jetstream.KeyValueConfig{Bucket: bucket}))
		for _, name := range []string{"AIEVALS_EVENTS", "OBJ_AIEVALS_OBJECTS", "KV_" + bucket} {
			counts = append(counts, must(b.EnsureStream(t.Context(), jetstream.StreamConfig{Name: name})).CachedInfo().Config.Replicas)
		}
		return counts
	}
	require.Equal(t, []int{1, 1, 1}, copies(connects(t, url, bus.Options{Replicas: 1}), "A"))
	require.Equal(t, []int{1, 1, 3}, copies(connects(t, url, bus.Options{}), "B"), "the default changes nothing that exists")
	asked := connects(t, url, bus.Options{Replicas: 3})
	copies(asked, "A")
	require.Equal(t, []int{3, 3, 3}, copies(asked, "A"))
}
