package cli

import (
	"os"

	"aievals/internal/fleet"

	"github.com/spf13/cobra"
)

// addConnectionFlags gives each command that has --nats the other flags of a connection. Passwords and tokens have
// none, since a command line is visible to every user of the machine.
func (s *session) addConnectionFlags(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		s.addConnectionFlags(child)
	}
	flags, nats, redis := cmd.Flags(), &s.connections.NATS, &s.connections.Redis
	if flags.Lookup("nats") == nil {
		return
	}
	flags.StringVar(&nats.User, "nats-user", "", "log in to NATS as `NAME`, with the password in AI_EVALS_NATS_PASSWORD (or set AI_EVALS_NATS_TOKEN alone)")
	flags.StringVar(&nats.Creds, "nats-creds", "", "log in to NATS with the credentials `FILE`")
	flags.StringVar(&nats.TLS.CA, "nats-ca", "", "use TLS to NATS, and trust the authority in `FILE`")
	flags.StringVar(&nats.TLS.Cert, "nats-cert", "", "show NATS the client certificate in `FILE`")
	flags.StringVar(&nats.TLS.Key, "nats-key", "", "the key `FILE` of --nats-cert")
	flags.IntVar(&nats.Replicas, "nats-replicas", 0, "keep `N` copies of each stream (default 3 on a cluster, else 1)")
	// Hidden, since only tests have a reason to change it.
	flags.DurationVar(&nats.Lease, "lease", 0, "how long a silent process keeps what it holds; the same for all of a fleet (default 15s)")
	flags.Lookup("lease").Hidden = true
	flags.StringVar(&redis.URL, "redis", "", "queue jobs in the Redis at `URL`, and not in JetStream; its password is in AI_EVALS_REDIS_PASSWORD")
	flags.StringVar(&redis.User, "redis-user", "", "log in to Redis as `NAME`")
	flags.StringVar(&redis.TLS.CA, "redis-ca", "", "use TLS to Redis, and trust the authority in `FILE`")
	flags.StringVar(&redis.TLS.Cert, "redis-cert", "", "show Redis the client certificate in `FILE`")
	flags.StringVar(&redis.TLS.Key, "redis-key", "", "the key `FILE` of --redis-cert")
}

// resolvedConnections adds the secrets to the flags, and finds their files.
func (s *session) resolvedConnections() fleet.Connections {
	c := s.connections
	c.NATS.Password, c.NATS.Token = os.Getenv("AI_EVALS_NATS_PASSWORD"), os.Getenv("AI_EVALS_NATS_TOKEN")
	c.Redis.Password = os.Getenv("AI_EVALS_REDIS_PASSWORD")
	for _, name := range []*string{&c.NATS.Creds, &c.NATS.TLS.CA, &c.NATS.TLS.Cert, &c.NATS.TLS.Key, &c.Redis.TLS.CA, &c.Redis.TLS.Cert, &c.Redis.TLS.Key} {
		if *name != "" {
			*name = s.path(*name)
		}
	}
	return c
}

// connectionWords repeats the connection flags for a command that the user is told to run. They hold no secret.
func (s *session) connectionWords() (words []string) {
	nats, redis := s.connections.NATS, s.connections.Redis
	for _, flag := range [][2]string{
		{"--nats-user", nats.User}, {"--nats-creds", nats.Creds}, {"--nats-ca", nats.TLS.CA}, {"--nats-cert", nats.TLS.Cert}, {"--nats-key", nats.TLS.Key},
		{"--redis", redis.PublicURL()}, {"--redis-user", redis.User}, {"--redis-ca", redis.TLS.CA}, {"--redis-cert", redis.TLS.Cert}, {"--redis-key", redis.TLS.Key},
	} {
		if flag[1] != "" {
			words = append(words, flag[0], ShellWord(flag[1]))
		}
	}
	return words
}
