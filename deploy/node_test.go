package deploy_test

import (
	"crypto/rand"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv/ready"
)

// node stands in for a kubelet. It runs a container's own command, variables and files as a process, and changes only
// addresses, secrets and paths.
type node struct {
	t *testing.T
	manifests
	// own holds the entries that a user would set in each ConfigMap, by its name without the hash.
	own map[string]map[string]string
	// secrets holds the Secrets. A key that is asked for by name is made up.
	secrets map[string]map[string]string
	// variables are added to every container's.
	variables map[string]string

	subnet string
	hosts  map[string]string
	ports  map[string]string
}

func newNode(t *testing.T, dir string) *node {
	n := &node{
		t: t, manifests: build(t, dir), own: map[string]map[string]string{}, secrets: map[string]map[string]string{"provider-keys": {}},
		subnet: loopbackSubnet(), hosts: map[string]string{}, ports: map[string]string{},
	}
	for _, workload := range n.workloads() {
		for _, port := range stringList(podOf(workload).Get("spec.containers.0.ports.#.containerPort")) {
			n.ports[port] = reservePort(t)
		}
	}
	return n
}

func (n *node) host(pod string) string {
	if n.hosts[pod] == "" {
		n.hosts[pod] = fmt.Sprint(n.subnet, len(n.hosts)+1)
	}
	return n.hosts[pod]
}

func (n *node) address(pod, port string) string {
	return net.JoinHostPort(n.host(pod), n.ports[port])
}

// localAddresses puts this machine's in the place of the cluster's.
func (n *node) localAddresses(text string) string {
	text = serviceAddress.ReplaceAllStringFunc(text, func(address string) string {
		found := serviceAddress.FindStringSubmatch(address)
		_, pod := n.resolve(n.t, found[2], found[3])
		return found[1] + n.host(pod) + ":" + found[3]
	})
	return regexp.MustCompile(`(:|port )\d+\b`).ReplaceAllStringFunc(text, func(port string) string {
		number := strings.TrimLeft(port, ":port ")
		if local, declared := n.ports[number]; declared {
			return strings.TrimSuffix(port, number) + local
		}
		return port
	})
}

func (n *node) secret(name, key string) string {
	if n.secrets[name] == nil {
		n.secrets[name] = map[string]string{}
	}
	if n.secrets[name][key] == "" {
		// Hexadecimal passwords often start like a number.
		n.secrets[name][key] = "12e" + rand.Text()
	}
	return n.secrets[name][key]
}

// pod is one replica of a workload. Its process is the main container's.
type pod struct {
	*process
	node   *node
	name   string
	spec   gjson.Result
	fields map[string]string
	// volumes maps the path of a mount to its folder on this machine.
	volumes map[string]string
}

// schedule lays out a pod's volumes. labels are those that its controller adds.
func (n *node) schedule(workload gjson.Result, name string, labels map[string]string) *pod {
	p := &pod{
		node: n, name: name, spec: podOf(workload).Get("spec"), volumes: map[string]string{},
		fields: map[string]string{"metadata.name": name, "status.podIP": n.host(name)},
	}
	all := labelsOf(workload)
	maps.Copy(all, labels)
	for key, value := range all {
		p.fields["metadata.labels['"+key+"']"] = value
	}
	mounts := p.spec.Get("containers.0.volumeMounts").Array()
	for _, mount := range mounts {
		p.volumes[mount.Get("mountPath").Str] = n.t.TempDir()
	}
	for _, mount := range mounts {
		if source := p.spec.Get(`volumes.#(name=="` + mount.Get("name").Str + `").configMap.name`); source.Exists() {
			p.project(source.Str, p.volumes[mount.Get("mountPath").Str])
		}
	}
	return p
}

// project writes a ConfigMap's files as links into a hidden folder, which is how a container finds them.
func (p *pod) project(configMap, dir string) {
	for name, text := range p.configMap(configMap) {
		require.NoError(p.node.t, filetree.Tree{"..data/" + name: []byte(text)}.Write(dir))
		require.NoError(p.node.t, os.Symlink("..data/"+name, filepath.Join(dir, name)))
	}
}

func (p *pod) configMap(name string) map[string]string {
	data := stringMap(p.node.of("ConfigMap").named(p.node.t, name).Get("data"))
	for key, text := range data {
		data[key] = p.local(text)
	}
	for key, text := range p.node.own[name[:strings.LastIndex(name, "-")]] {
		require.Contains(p.node.t, data, key)
		data[key] = text
	}
	return data
}

var absolutePath = regexp.MustCompile(`(^|[="])/[\w./-]+`)

func (p *pod) local(text string) string {
	text = strings.ReplaceAll(p.node.localAddresses(text), "0.0.0.0", p.node.host(p.name))
	return absolutePath.ReplaceAllStringFunc(text, func(found string) string {
		path := strings.TrimLeft(found, `="`)
		for mount, dir := range p.volumes {
			if strings.HasPrefix(path+"/", mount+"/") {
				return strings.Replace(found, mount, dir, 1)
			}
		}
		return found
	})
}

// imageEnvironment stands for the Dockerfile's. A HOME or /tmp that is no volume cannot be written, as in the pod.
func (p *pod) imageEnvironment() map[string]string {
	writable := func(path string) string {
		if dir, mounted := p.volumes[path]; mounted {
			return dir
		}
		return os.DevNull
	}
	home := regexp.MustCompile(`\sHOME=(\S+)`).FindStringSubmatch(read(p.node.t, "../Dockerfile"))[1]
	// With Go on offer, every pod would compile its library.
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "go"))
		return err == nil && dir != "/usr/bin"
	})
	return map[string]string{
		"PATH": strings.Join(path, ":"), "HOME": writable(home), "TMPDIR": writable("/tmp"),
		toolchain.BaseCacheVariable: ready.Toolchain(p.node.t).Cache(),
		// It is what `auto` comes to where namespaces are forbidden.
		"AI_EVALS_SANDBOX": sandbox.ModeLandlock,
		"GORACE":           "atexit_sleep_ms=0", "GIT_CONFIG_NOSYSTEM": "1",
	}
}

var variableReference = regexp.MustCompile(`\$\((\w+)\)`)

func (p *pod) run(container gjson.Result) *process {
	t, variables := p.node.t, p.imageEnvironment()
	maps.Copy(variables, p.node.variables)
	expand := func(text string) string {
		return variableReference.ReplaceAllStringFunc(p.local(text), func(reference string) string {
			name := strings.Trim(reference, "$()")
			require.Contains(t, variables, name)
			return variables[name]
		})
	}
	for _, source := range container.Get("envFrom").Array() {
		if secret := source.Get("secretRef.name"); secret.Exists() {
			require.Contains(t, p.node.secrets, secret.Str)
			maps.Copy(variables, p.node.secrets[secret.Str])
		} else {
			maps.Copy(variables, p.configMap(source.Get("configMapRef.name").Str))
		}
	}
	for _, variable := range container.Get("env").Array() {
		value := expand(variable.Get("value").Str)
		if secret := variable.Get("valueFrom.secretKeyRef"); secret.Exists() {
			value = p.node.secret(secret.Get("name").Str, secret.Get("key").Str)
		} else if field := variable.Get("valueFrom.fieldRef.fieldPath"); field.Exists() {
			require.Contains(t, p.fields, field.Str)
			value = p.fields[field.Str]
		}
		variables[variable.Get("name").Str] = value
	}

	argv := slices.Concat(stringList(container.Get("command")), stringList(container.Get("args")))
	for i := range argv {
		argv[i] = expand(argv[i])
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = t.TempDir()
	for name, value := range variables {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	running := launch(t, p.name, cmd)
	t.Cleanup(func() {
		for _, secret := range p.node.secrets {
			for _, value := range secret {
				require.NotContains(t, running.log(), value)
			}
		}
	})
	return running
}

func (p *pod) start() *pod {
	p.process = p.run(p.spec.Get("containers.0"))
	return p
}

// awaitProbes waits until each of the container's probes succeeds.
func (p *pod) awaitProbes() {
	container := p.spec.Get("containers.0")
	for _, kind := range []string{"startupProbe", "readinessProbe", "livenessProbe"} {
		probe := container.Get(kind)
		if kind == "startupProbe" && !probe.Exists() {
			continue
		}
		port := container.Get(`ports.#(name=="` + probe.Get("*.port").Str + `").containerPort`)
		require.True(p.t, port.Exists(), "the %s of %s names no port", kind, p.name)
		address := p.node.address(p.name, port.String())
		p.await(p.name+" passes its "+kind, func() bool {
			if probe.Get("tcpSocket").Exists() {
				return listens(address)
			}
			return answers("http://" + address + probe.Get("httpGet.path").Str)
		})
	}
}

// up starts every replica of the workloads side by side, without their init containers, and waits for their probes.
func (n *node) up(names ...string) (pods []*pod) {
	for _, name := range names {
		workload := n.workloads().named(n.t, name)
		for _, replica := range podNames(workload) {
			pods = append(pods, n.schedule(workload, replica, nil).start())
		}
	}
	for _, p := range pods {
		p.awaitProbes()
	}
	return pods
}

// backlog asks as KEDA's metrics-api scaler does, for the Deployment of that name.
func (n *node) backlog(deployment string) int {
	metadata := n.of("ScaledObject").named(n.t, deployment).Get("spec.triggers.0.metadata")
	var body string
	poll(n.t, "the backlog is known", func() (ok bool) {
		body, ok = get(n.localAddresses(metadata.Get("url").Str))
		return ok
	})
	value := gjson.Get(body, metadata.Get("valueLocation").Str)
	require.Equal(n.t, gjson.Number, value.Type, body)
	return int(value.Int())
}
