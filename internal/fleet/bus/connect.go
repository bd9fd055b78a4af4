package bus

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"aievals/internal/project/input"
)

const (
	dialTimeout = 10 * time.Second
	// pingInterval finds a server that has vanished without closing its connections. The client's default takes minutes.
	pingInterval = 10 * time.Second
)

// Options says how to join a standalone server or a cluster. The zero value suits an open one.
type Options struct {
	User, Password, Token string
	// Creds names a file with a user's JWT and seed.
	Creds string
	TLS   TLSFiles
	// Replicas is for streams and buckets. Zero means three on a cluster, and one elsewhere.
	Replicas int
	// Lease is as in Bus.Lease, and must be the same for all of a fleet. Zero means run.DefaultLease.
	Lease time.Duration
}

// Connect joins a server, or any of a comma-separated list.
func Connect(ctx context.Context, urls string, options Options) (*Bus, error) {
	if !wellFormed(urls) {
		// A parse error would quote the whole URL, password included.
		return nil, input.Errorf("--nats: expected a URL such as nats://127.0.0.1:4222, or several with commas; a password with punctuation goes in AI_EVALS_NATS_PASSWORD")
	}
	settings, err := options.client()
	if err != nil {
		return nil, err
	}
	conn, err := nats.Connect(urls, settings...)
	if err != nil {
		return nil, input.Errorf("--nats: cannot connect to %s: %v%s", WithoutCredentials(urls), err, connectAdvice(err))
	}
	b, err := open(ctx, conn, options)
	if lacksJetStream(err) {
		return nil, input.Errorf("--nats: %s has no JetStream; start it with `nats-server --jetstream`", WithoutCredentials(urls))
	}
	return b, err
}

func lacksJetStream(err error) bool {
	return errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount)
}

func (o Options) client() ([]nats.Option, error) {
	settings := []nats.Option{
		nats.Name("ai-evals"), nats.MaxReconnects(-1), nats.ReconnectWait(retryPause), nats.Timeout(dialTimeout), nats.PingInterval(pingInterval),
		// The default prints to stderr. Watch sets one that logs.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}
	switch {
	case o.Replicas < 0 || o.Replicas > maxReplicas:
		return nil, input.Errorf("--nats-replicas %d: expected 1 to %d", o.Replicas, maxReplicas)
	case o.Password != "" && o.User == "":
		return nil, input.Errorf("AI_EVALS_NATS_PASSWORD needs --nats-user")
	case o.Token != "" && o.User != "":
		return nil, input.Errorf("AI_EVALS_NATS_TOKEN cannot go with --nats-user")
	case o.User != "":
		settings = append(settings, nats.UserInfo(o.User, o.Password))
	case o.Token != "":
		settings = append(settings, nats.Token(o.Token))
	}
	if o.Creds != "" {
		data, err := readNamedFile("--nats-creds", o.Creds)
		if err != nil {
			return nil, err
		}
		// The client would send any other file to the server whole, as if it were the JWT.
		if !strings.Contains(string(data), "BEGIN NATS USER JWT") || !strings.Contains(string(data), "BEGIN USER NKEY SEED") {
			return nil, input.Errorf("--nats-creds: %s does not hold a user's JWT and seed, as `nsc generate creds` writes them", o.Creds)
		}
		settings = append(settings, nats.UserCredentials(o.Creds))
	}
	config, err := o.TLS.Config("--nats")
	if config != nil {
		settings = append(settings, nats.Secure(config))
	}
	return settings, err
}

func isRefusal(err error) bool {
	return errors.Is(err, nats.ErrAuthorization) || errors.Is(err, nats.ErrAuthExpired) || errors.Is(err, nats.ErrAuthRevoked)
}

func connectAdvice(err error) string {
	advice := TLSAdvice("--nats", err)
	switch {
	case isRefusal(err):
		advice = "check --nats-user and AI_EVALS_NATS_PASSWORD, or AI_EVALS_NATS_TOKEN, or --nats-creds"
	case errors.Is(err, nats.ErrSecureConnWanted):
		advice = "the server has no TLS, but tls://, --nats-ca or --nats-cert asks for it"
	case advice == "":
		return ""
	}
	return "; " + advice
}

// wellFormed also refuses a list in which unescaped punctuation may have made part of a secret look like a host.
func wellFormed(urls string) bool {
	previousIsBare := false
	for server := range strings.SplitSeq(urls, ",") {
		server = strings.TrimSpace(server)
		hasSecret := strings.Contains(server, "@")
		if !strings.Contains(server, "://") {
			if hasSecret && previousIsBare {
				return false
			}
			server = "nats://" + server
		}
		parsed, err := url.Parse(server)
		if err != nil || parsed.Host == "" || strings.Contains(parsed.Path+parsed.RawQuery+parsed.Fragment, "@") ||
			!slices.Contains([]string{"nats", "tls", "ws", "wss"}, parsed.Scheme) {
			return false
		}
		previousIsBare = !hasSecret
	}
	return true
}

// WithoutCredentials makes a list of server URLs, which Connect has accepted, fit for a message.
func WithoutCredentials(urls string) string {
	servers := strings.Split(urls, ",")
	for i, server := range servers {
		if at := strings.LastIndex(server, "@"); at >= 0 {
			scheme, _, found := strings.Cut(server[:at], "://")
			if !found {
				scheme = "nats"
			}
			servers[i] = scheme + "://" + server[at+1:]
		}
	}
	return strings.Join(servers, ",")
}
