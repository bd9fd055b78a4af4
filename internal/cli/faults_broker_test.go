package cli_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"aievals/internal/testenv"
)

func init() {
	programs["nats-process"] = func() {
		options, err := server.ProcessConfigFile(os.Args[1])
		if err != nil {
			server.PrintAndDie(err.Error())
		}
		running := server.New(options)
		running.ConfigureLogger()
		running.Start()
		running.WaitForShutdown()
	}
}

// natsProcesses is a server or a cluster whose members can be killed.
type natsProcesses struct {
	*rig
	urls    string
	members []*rigProcess
}

func (r *rig) startNATS(size int) *natsProcesses {
	var urls, routes []string
	for range size {
		urls, routes = append(urls, "nats://"+testenv.FreeAddress(r.t)), append(routes, "nats://"+testenv.FreeAddress(r.t))
	}
	n := &natsProcesses{rig: r, urls: strings.Join(urls, ","), members: make([]*rigProcess, size)}
	for i := range size {
		config := fmt.Sprintf("server_name: %q\nlisten: %q\njetstream {store_dir: nats%d}\n", strconv.Itoa(i), strings.TrimPrefix(urls[i], "nats://"), i)
		if size > 1 {
			config += fmt.Sprintf("cluster {name: c, listen: %q, routes: [\"%s\"]}\n", strings.TrimPrefix(routes[i], "nats://"), strings.Join(routes, `", "`))
		}
		r.write(fmt.Sprintf("nats%d.conf", i), config)
	}
	n.revive()
	return n
}

// revive starts the members that are down.
func (n *natsProcesses) revive() {
	for i := range n.members {
		if n.members[i] == nil {
			n.members[i] = n.start(fmt.Sprintf("nats-process nats%d.conf", i)).awaitLog("Server is ready")
		}
	}
}

func (n *natsProcesses) kill(i int) {
	n.members[i].signal(syscall.SIGKILL).exits(-1)
	n.members[i] = nil
}

func (n *natsProcesses) restart() {
	for i := range n.members {
		n.kill(i)
	}
	n.revive()
}

// killLeader kills the member that leads a stream, once every copy of the stream is up to date.
func (n *natsProcesses) killLeader(stream string) {
	conn, err := nats.Connect(n.urls, nats.Timeout(time.Minute))
	require.NoError(n.t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	require.NoError(n.t, err)
	var info *jetstream.StreamInfo
	require.Eventually(n.t, func() bool {
		found, err := js.Stream(context.Background(), stream)
		if err != nil {
			return false
		}
		info = found.CachedInfo()
		return info.Cluster.Leader != "" && !slices.ContainsFunc(info.Cluster.Replicas, func(peer *jetstream.PeerInfo) bool { return !peer.Current })
	}, rigPatience, 100*time.Millisecond)
	require.Equal(n.t, len(n.members), info.Config.Replicas)
	leader, err := strconv.Atoi(info.Cluster.Leader)
	require.NoError(n.t, err)
	n.kill(leader)
}
