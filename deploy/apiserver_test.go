package deploy_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run/filetree"
)

// apiServer is a real one, with no controller or node behind it.
type apiServer struct{ flags []string }

func startAPIServer(t *testing.T) apiServer {
	etcd, kubeAPIServer := installed(t, "bin/etcd"), installed(t, "bin/kube-apiserver")
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	dir, token := t.TempDir(), rand.Text()
	require.NoError(t, filetree.Tree{
		"accounts.key": pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		"tokens.csv":   []byte(token + ",admin,1,system:masters\n"),
	}.Write(dir))
	start := func(program string, args ...string) *process {
		cmd := bare(t, program, args...)
		cmd.Dir = dir
		return launch(t, filepath.Base(program), cmd)
	}

	host, port := loopbackSubnet()+"1", reservePort(t)
	peers, store := "http://"+net.JoinHostPort(host, reservePort(t)), "http://"+net.JoinHostPort(host, reservePort(t))
	start(etcd, "--data-dir=etcd", "--unsafe-no-fsync", "--listen-peer-urls="+peers, "--initial-advertise-peer-urls="+peers,
		"--initial-cluster=default="+peers, "--listen-client-urls="+store, "--advertise-client-urls="+store).
		await("etcd is healthy", func() bool { return answers(store + "/health") })
	running := start(kubeAPIServer, "--etcd-servers="+store, "--bind-address="+host, "--advertise-address="+host, "--secure-port="+port,
		"--endpoint-reconciler-type=none", "--cert-dir=certs", "--token-auth-file=tokens.csv", "--authorization-mode=RBAC",
		"--service-cluster-ip-range=10.96.0.0/24", "--service-account-issuer=https://kubernetes.default.svc",
		"--service-account-key-file=accounts.key", "--service-account-signing-key-file=accounts.key")

	api := apiServer{[]string{
		"--server=https://" + net.JoinHostPort(host, port), "--token=" + token, "--certificate-authority=" + filepath.Join(dir, "certs", "apiserver.crt"),
	}}
	running.await("the API server is ready", func() bool {
		return listens(net.JoinHostPort(host, port)) && api.kubectl(t, "get", "--raw=/readyz").Run() == nil
	})
	return api
}

func (a apiServer) kubectl(t *testing.T, args ...string) *exec.Cmd {
	return bare(t, installed(t, "bin/kubectl"), append(args, a.flags...)...)
}

// dryRun takes warnings for errors, because a Deployment that breaks the profile draws no more than a warning.
func (a apiServer) dryRun(t *testing.T, objects string) (string, error) {
	cmd := a.kubectl(t, "apply", "--server-side", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename=-")
	cmd.Stdin = strings.NewReader(objects)
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

func TestTheAPIServerAdmitsEveryOverlayUnderTheRestrictedProfile(t *testing.T) {
	t.Parallel()
	api := startAPIServer(t)
	output(t, api.kubectl(t, "create", "--filename=k8s/base/namespace.yaml", "--filename="+installed(t, "keda.sh_scaledobjects.yaml")))
	poll(t, "KEDA's kind is served", func() bool { return api.kubectl(t, "get", "scaledobjects").Run() == nil })

	admits := func(t *testing.T, dir string) {
		objects := kustomize(t, dir)
		printed, err := api.dryRun(t, objects)
		require.NoError(t, err, printed)
		require.Equal(t, strings.Count(objects, "\nkind: "), strings.Count(printed, "(server dry run)"), printed)
	}
	eachOverlay(t, admits)
	t.Run("the manual's own, with every component", func(t *testing.T) {
		t.Parallel()
		admits(t, manualsOverlay(t))
	})

	base := kustomize(t, "k8s/base")
	for _, control := range []struct{ right, wrong, refusal string }{
		{"allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true", `would violate PodSecurity "restricted`},
		{"cooldownPeriod:", "coolDownPeriod:", "coolDownPeriod"},
	} {
		t.Run(fmt.Sprint("refuses ", control.wrong), func(t *testing.T) {
			t.Parallel()
			printed, err := api.dryRun(t, strings.Replace(base, control.right, control.wrong, 1))
			require.Error(t, err)
			require.Contains(t, printed, control.refusal)
		})
	}
}

func manualsOverlay(t *testing.T) (dir string) {
	example := regexp.MustCompile("(?s)```yaml\n( +namespace: .*?)```").FindStringSubmatch(read(t, "../docs/reference/kubernetes.md"))
	require.NotNil(t, example)
	dir = t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("k8s")))
	// The example ends with the indent of its closing fence.
	require.NoError(t, filetree.Tree{"mine/kustomization.yaml": []byte(example[1] + "components: [../components/redis, ../components/windmill]\n")}.Write(dir))
	return filepath.Join(dir, "mine")
}
