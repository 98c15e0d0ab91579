package cluster

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/poll"
)

const proxyConfig = "../../../deploy/haproxy.cfg"

// proxy is a running HAProxy.
type proxy struct {
	address string
	pid     int
	log     *apptest.Output
}

var (
	bindLine   = regexp.MustCompile(`(?m)^ *bind .*$`)
	serverLine = regexp.MustCompile(`(?m)^ *server (\S+) (\S+)(?: check (port \d+))?.*$`)
)

// startProxy runs the documented configuration with other addresses, and
// without the lines for nodes that are not there.
func startProxy(t testing.TB, nodes []*node) *proxy {
	t.Helper()
	documented, err := os.ReadFile(proxyConfig)
	must(t, err)
	p := &proxy{address: freeAddress(t), log: apptest.NewOutput(t)}
	config := bindLine.ReplaceAllString(string(documented), "    bind "+p.address)
	config = serverLine.ReplaceAllStringFunc(config, func(line string) string {
		match := serverLine.FindStringSubmatch(line)
		name, address, checkPort := match[1], match[2], match[3]
		for _, n := range nodes {
			if n.name != name {
				continue
			}
			if checkPort != "" {
				metrics, err := url.Parse(n.MetricsURL)
				must(t, err)
				line = strings.Replace(line, checkPort, "port "+metrics.Port(), 1)
			}
			return strings.Replace(line, address, n.Addr, 1)
		}
		return ""
	})

	// Without -n, HAProxy sizes its tables for the largest descriptor limit it may take.
	command := exec.Command(apptest.Need(t, "haproxy"), "-db", "-n", "400", "-f", apptest.WriteFile(t, "haproxy.cfg", config))
	command.Stdout, command.Stderr = p.log, p.log
	must(t, command.Start())
	p.pid = command.Process.Pid
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		if t.Failed() {
			t.Logf("HAProxy's log:\n%s", p.log)
		}
	})
	// It logs in, since a node greets a connection before it counts it, and
	// connectTo would take that late count for its own.
	poll.Until(t, "HAProxy to reach a node", func() bool {
		client, err := apptest.Dial(t, p.address, apptest.Login{})
		if err == nil {
			client.Close()
		}
		return err == nil
	})
	return p
}

// waitUntil waits for the proxy's latest word on a node to be UP or DOWN.
func (p *proxy) waitUntil(n *node, state string) {
	prefix := fmt.Sprintf("Server ready/%s is ", n.name)
	p.log.Wait(prefix+state, func(log string) bool {
		at := strings.LastIndex(log, prefix)
		return at >= 0 && strings.HasPrefix(log[at+len(prefix):], state)
	})
}
