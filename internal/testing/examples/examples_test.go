//go:build unix

package examples

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
	"codebreaker/internal/testing/poll"
)

const root = "../../.."

func TestMain(m *testing.M) {
	defer pgtest.StopShared()
	m.Run()
}

// example is a command line, and the line that the page shows under it.
type example struct{ command, next string }

var (
	codeBlock  = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```")
	runnable   = regexp.MustCompile(`^(ssh|codebreaker|ssh-keygen|python3|sh|printf|echo|cat|gzip|gunzip)( [^─]*)?$`)
	assignment = regexp.MustCompile(`^[A-Z]+="[^"]*"$`)
	serves     = regexp.MustCompile(`^codebreaker( serve)?($| +(--|#))`)
	backupFile = regexp.MustCompile(`[\w-]+\.jsonl(\.gz)?`)
	database   = regexp.MustCompile(`postgres(ql)?://[^\s'"]+`)
	listens    = regexp.MustCompile(`(-listen[ =])\S+`)
)

// readPage returns a page's examples in order, and its Python program.
func readPage(t *testing.T, path string) (examples []example, python string) {
	text, err := os.ReadFile(path)
	apptest.Must(t, err)
	for _, block := range codeBlock.FindAllStringSubmatch(string(text), -1) {
		if block[1] == "python" {
			python = block[2]
			continue
		}
		lines := strings.Split(strings.ReplaceAll(block[2], "\\\n", " "), "\n")
		for i, line := range lines[:len(lines)-1] {
			line = strings.TrimPrefix(strings.TrimSpace(line), "$ ")
			if (runnable.MatchString(line) || assignment.MatchString(line)) && !strings.Contains(line, "sudo ") {
				examples = append(examples, example{line, strings.TrimSpace(lines[i+1])})
			}
		}
	}
	return examples, python
}

func TestEveryExampleInTheDocsWorks(t *testing.T) {
	pages, found, bots := []string{filepath.Join(root, "README.md")}, 0, 0
	apptest.Must(t, filepath.WalkDir(filepath.Join(root, "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	}))
	for _, path := range pages {
		examples, python := readPage(t, path)
		if python != "" {
			bots++
			for _, words := range []string{"mastermind --no-repeats", "mild", "mild --digits 3 --guesses 2"} {
				command := `python3 bot.py "ssh HOST ` + words + ` --json --games 2" | grep summary`
				examples = append(examples, example{command: command})
			}
		}
		if len(examples) == 0 {
			continue
		}
		found += len(examples)
		t.Run(strings.TrimPrefix(path, root+"/"), func(t *testing.T) {
			t.Parallel()
			r := newReader(t, python)
			for i, e := range examples {
				t.Run(fmt.Sprint(i+1), func(t *testing.T) { r.try(t, e) })
			}
		})
	}
	if found == 0 || bots == 0 {
		t.Errorf("found %d examples and %d Python bots", found, bots)
	}
}

// reader is someone who tries the examples of one page. They have a key, and are the server's admin.
type reader struct {
	server    *apptest.Server
	client    *apptest.Client
	home      string // and working directory
	game      string
	variables string
}

func newReader(t *testing.T, python string) *reader {
	key := apptest.NewKey()
	r := &reader{server: apptest.Start(t, apptest.Options{Admin: key}), home: t.TempDir()}
	r.client = r.server.Connect(apptest.Login{Key: key})
	r.game = field(t, r.client.Run("mastermind --secret 1122 --json", "1234\n3456\n1122\n").Stdout, "game")

	host, _, _ := net.SplitHostPort(r.server.Addr)
	// The examples have no terminal, so -t becomes -tt. OpenSSH keeps the first value of an option.
	ssh := fmt.Sprintf(`#!/bin/bash
key=(-i %q)
for word; do shift; [[ $word == -i ]] && key=(); [[ $word == -t ]] && word=-tt; set -- "$@" "$word"; done
exec %q -o HostName=%s %s -o PubkeyAuthentication=yes "${key[@]}" "$@"`,
		key.File(t), apptest.Need(t, "ssh"), host,
		strings.Replace(strings.Join(r.server.OpenSSHOptions(nil), " "), "-o PubkeyAuthentication=no", "", 1))
	// Only export reads the running server's data. Everything else starts with none.
	codebreaker := fmt.Sprintf(`#!/bin/bash
export CODEBREAKER_DATA_DIR=%q
if [[ $1 != export ]]; then CODEBREAKER_DATA_DIR=$(mktemp -d "$HOME/data.XXXXXX"); fi
CODEBREAKER_LISTEN=127.0.0.1:0 exec %q "$@"`, r.server.DataDir, apptest.Binary(t))

	for name, text := range map[string]string{
		"bin/ssh": ssh, "bin/codebreaker": codebreaker, "bot.py": python, "roster.csv": "name,id\nZoë Müller,0042\n",
		".ssh/id_ed25519.pub": key.Authorized(),
	} {
		path := filepath.Join(r.home, name)
		apptest.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		apptest.Must(t, os.WriteFile(path, []byte(text), 0o700))
	}
	return r
}

func field(t *testing.T, json, name string) string {
	match := regexp.MustCompile(`"` + name + `":"([\w-]+)"`).FindStringSubmatch(json)
	if match == nil {
		t.Fatalf("no %s in %s", name, json)
	}
	return match[1]
}

// fillIn replaces the placeholders, and whatever would reach beyond the test.
func (r *reader) fillIn(t *testing.T, command string) string {
	if strings.Contains(command, "CLASS") || strings.Contains(command, "PUPIL-CODE") {
		class := field(t, r.client.Output("class new --title Examples --json"), "class")
		cards := r.client.Run("class "+class+" add --json", "name,id\nAnn,1\nBen,2\n").Stdout
		r.server.Player("colleague").Output("settings --save --ascii")
		if strings.Contains(command, "PUPIL-CODE") {
			command = strings.ReplaceAll(command, "ROOM", field(t, r.client.Output("assignment --json --class "+class), "room"))
		}
		command = strings.NewReplacer("CLASS", class, "PUPIL-CODE", field(t, cards, "code")).Replace(command)
	}
	if strings.Contains(command, "ROOM") {
		room := field(t, r.client.Output("assignment --json"), "room")
		for _, name := range []string{"Ann", "Ben"} {
			r.server.Player("pupil").Run("join "+room+" --name "+name, "1122\n")
		}
		command = strings.ReplaceAll(command, "ROOM", room)
	}
	if strings.Contains(command, "python3") {
		apptest.Need(t, "python3")
	}
	command = database.ReplaceAllStringFunc(command, func(string) string { return "'" + pgtest.Database(t) + "'" })
	command = listens.ReplaceAllString(command, "${1}127.0.0.1:0")
	if file := backupFile.FindString(command); file != "" && !strings.Contains(command, "export") {
		command = fmt.Sprintf("codebreaker export | %s > %s\n%s",
			map[bool]string{true: "gzip", false: "cat"}[strings.HasSuffix(file, ".gz")], file, command)
	}
	return strings.NewReplacer("GAME", r.game, "/etc/codebreaker", r.home, "/var/lib/codebreaker", r.server.DataDir).
		Replace(command)
}

func (r *reader) try(t *testing.T, e example) {
	if assignment.MatchString(e.command) {
		r.variables += e.command + "\n"
		return
	}
	shell := apptest.Command(t, "bash", "-e", "-o", "pipefail", "-c", r.variables+r.fillIn(t, e.command))
	shell.Dir = r.home
	shell.Env = append(shell.Env, "HOME="+r.home, "PATH="+filepath.Join(r.home, "bin")+":"+os.Getenv("PATH"))
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	if serves.MatchString(e.command) {
		startAndStop(t, shell, e)
		return
	}
	switch result := apptest.Finish(t, shell, ""); {
	case strings.HasPrefix(e.next, "codebreaker: "):
		apptest.WantContains(t, result.Stderr, e.next)
	case result.Status != 0:
		t.Errorf("%s\nexits with status %d:\n%s%s", e.command, result.Status, result.Stdout, result.Stderr)
	}
}

func startAndStop(t *testing.T, shell *exec.Cmd, e example) {
	output, exited := apptest.NewOutput(t), make(chan struct{})
	shell.Stdout, shell.Stderr = output, output
	apptest.Must(t, shell.Start())
	go func() {
		_ = shell.Wait()
		close(exited)
	}()
	poll.Until(t, "the server to start", func() bool {
		select {
		case <-exited:
			t.Fatalf("%s\nstarts no server:\n%s", e.command, output)
		default:
		}
		return strings.Contains(output.String(), "Play:")
	})
	apptest.Must(t, shell.Cancel())
	<-exited
}
