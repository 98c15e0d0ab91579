package web_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"codebreaker/internal/app"
	"codebreaker/internal/doors/admission"
	"codebreaker/internal/testing/apptest"
)

var must, wantContains = apptest.Must, apptest.WantContains

func start(t *testing.T, options apptest.Options, flags ...string) *apptest.Server {
	t.Helper()
	options.Flags = append([]string{"--web-listen", "127.0.0.1:0"}, flags...)
	return apptest.Start(t, options)
}

// browser has cookies, and sends the headers that a real one would.
type browser struct {
	t      *testing.T
	site   string
	client *http.Client
	header http.Header
}

func newBrowser(t *testing.T, server *apptest.Server) *browser {
	jar, _ := cookiejar.New(nil)
	return &browser{t, server.WebURL, &http.Client{Jar: jar}, http.Header{"Origin": {server.WebURL}, "Accept": {"text/html"}}}
}

// ask posts the form if there is one, and checks the answer.
func (b *browser) ask(path string, form url.Values, status int, wanted ...string) (http.Header, string) {
	b.t.Helper()
	request, err := http.NewRequest(http.MethodGet, b.site+path, strings.NewReader(form.Encode()))
	must(b.t, err)
	request.Header, request.Host = b.header.Clone(), b.header.Get("Host")
	if form != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := b.client.Do(request)
	must(b.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(b.t, err)
	shown := regexp.MustCompile(`(?s)<(style|script)>.*?</(style|script)>`).ReplaceAllString(string(body), "")
	if response.StatusCode != status {
		b.t.Errorf("%s: status %d, want %d:\n%s", path, response.StatusCode, status, shown)
	}
	wantContains(b.t, shown, wanted...)
	return response.Header, string(body)
}

type tab struct {
	t      *testing.T
	socket *websocket.Conn
}

func (b *browser) dial(query string) (*tab, int) {
	b.t.Helper()
	socket, response, err := websocket.Dial(b.t.Context(), b.site+"/ws?"+query, //nolint:bodyclose // Dial closes it
		&websocket.DialOptions{HTTPClient: b.client, HTTPHeader: b.header})
	if response == nil {
		b.t.Fatal(err)
	}
	if err == nil {
		socket.SetReadLimit(-1)
		b.t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return &tab{b.t, socket}, response.StatusCode
}

func (b *browser) wantRefused(query string, want int) {
	b.t.Helper()
	if _, status := b.dial(query); status != want {
		b.t.Errorf("/ws?%s with %v: status %d, want %d", query, b.header, status, want)
	}
}

func (b *browser) openTab(link string) *tab {
	b.t.Helper()
	b.ask(link, nil, http.StatusOK)
	opened, status := b.dial("link=" + link)
	if opened.socket == nil {
		b.t.Fatalf("%s: status %d", link, status)
	}
	return opened
}

func (tab *tab) send(text string) error {
	message, _ := json.Marshal(map[string]string{"text": text})
	return tab.socket.Write(tab.t.Context(), websocket.MessageText, message)
}

// waitFor returns the next message that has the text.
func (tab *tab) waitFor(text string) string {
	tab.t.Helper()
	ctx, stop := context.WithTimeout(tab.t.Context(), apptest.Patience)
	defer stop()
	for last := ""; ; {
		_, message, err := tab.socket.Read(ctx)
		if err != nil {
			tab.t.Fatalf("waiting for %q: %v, after %s", text, err, last)
		}
		if last = string(message); strings.Contains(last, text) {
			return last
		}
	}
}

func field(t *testing.T, output, name string) string {
	t.Helper()
	var fields map[string]any
	must(t, json.NewDecoder(strings.NewReader(output)).Decode(&fields))
	return fmt.Sprint(fields[name])
}

func TestThePageIsSmallAndLockedDown(t *testing.T) {
	header, body := newBrowser(t, start(t, apptest.Options{})).ask("/", nil, http.StatusOK, "needs JavaScript")
	wantContains(t, header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'sha256-", "frame-ancestors 'none'")
	wantContains(t, header.Get("Set-Cookie"), "HttpOnly", "SameSite=Lax")
	if len(body) > 50_000 {
		t.Errorf("the page has %d bytes", len(body))
	}
}

func TestOtherSitesAndOtherCommandsAreRefused(t *testing.T) {
	server := start(t, apptest.Options{})
	b := newBrowser(t, server)
	b.wantRefused("", http.StatusForbidden)
	b.ask("/status", nil, http.StatusForbidden, "needs cookies")
	b.ask("/", nil, http.StatusOK)
	for _, path := range []string{"/forget", "/daily/mild/x", "/join/A%20--as%20x", "/race"} {
		b.ask(path, nil, http.StatusNotFound, "no such page")
		b.wantRefused("link="+path, http.StatusNotFound)
	}
	for _, command := range []string{"forget --yes", "admin status", "puzzle --new", "race", "class ACD347 delete", "mild --new"} {
		b.wantRefused("place="+url.QueryEscape(command), http.StatusNotFound)
		b.ask("/download", url.Values{"command": {command}}, http.StatusNotFound)
	}
	for _, origin := range [][]string{nil, {"null"}, {"http://other.example"}, {server.WebURL + "0"}} {
		b.header["Origin"] = origin
		b.wantRefused("", http.StatusForbidden)
		b.ask("/sign-out", url.Values{}, http.StatusForbidden)
	}
	b.header = http.Header{"Host": {"other.example"}}
	b.ask("/", nil, http.StatusForbidden, "answers only at "+server.WebURL)
	b.header = http.Header{"Padding": {strings.Repeat("x", 40<<10)}}
	b.ask("/", nil, http.StatusRequestHeaderFieldsTooLarge, "too large")
}

func TestLinksAreGivenAndSpendNoTry(t *testing.T) {
	server := start(t, apptest.Options{})
	alice := server.Player("alice")
	opened := alice.Output("challenge --json")
	room := field(t, opened, "room")
	if got := field(t, opened, "url"); got != server.WebURL+"/join/"+room {
		t.Errorf("url is %s", got)
	}
	wantContains(t, alice.Run("daily mild", "1111\n/quit\n").Stderr, server.WebURL+"/daily/mild")

	b := newBrowser(t, server)
	tab := b.openTab("/join/" + room)
	tab.waitFor("Your clock starts")
	if results := alice.Output("results " + room + " --csv"); strings.Count(results, "\n") != 1 {
		t.Errorf("following the link entered the challenge:\n%s", results)
	}
	must(t, tab.send("y"))
	tab.waitFor(`"place":"join ` + room)
	b.ask("/download", url.Values{"command": {"results " + room + " --csv"}}, http.StatusOK, "rank,")
	b.ask("/download", url.Values{"command": {"results ACD347 --csv"}}, http.StatusForbidden, "ACD347")
}

func TestACookieCountsAsAKeyButMakesNoAdmin(t *testing.T) {
	admin := apptest.NewKey()
	server := start(t, apptest.Options{Admin: admin})
	root := server.Connect(apptest.Login{User: "root", Key: admin})
	code := field(t, root.Output("code --json"), "code")
	b := newBrowser(t, server)
	tab := b.openTab("/")
	must(t, tab.send("al"+code+"\n"))
	tab.waitFor("Done")

	keys := root.Output("keys")
	site, _ := url.Parse(b.site)
	fingerprint := regexp.MustCompile(`browser:\S+`).FindString(keys)
	if secret := b.client.Jar.Cookies(site)[0].Value; fingerprint == "" || strings.Contains(keys+server.Log.String(), secret) {
		t.Fatalf("the cookie is not listed, or not as a hash:\n%s", keys)
	}
	name := field(t, root.Output("whoami --json"), "name")
	b.ask("/sign-in", nil, http.StatusOK, name)
	root.Output("unlink " + fingerprint)
	if _, body := b.ask("/sign-in", nil, http.StatusOK); strings.Contains(body, "<bdi>"+name+"<") {
		t.Error("the browser is still that player after unlink")
	}
}

func TestASignInLastsAsLongAsWasAskedFor(t *testing.T) {
	server := start(t, apptest.Options{})
	alice := server.Player("alice")
	form := url.Values{"code": {field(t, alice.Output("code --json"), "code")}, "next": {"//other.example"}}
	b := newBrowser(t, server)
	b.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	b.ask("/", nil, http.StatusOK)
	for _, lasts := range []bool{false, true} {
		header, _ := b.ask("/sign-in", form, http.StatusSeeOther)
		if strings.Contains(header.Get("Set-Cookie"), "Max-Age") != lasts || header.Get("Location") != "/" {
			t.Errorf("with %v: %v", form, header)
		}
		form.Set("remember", "on")
	}
	b.ask("/sign-in", nil, http.StatusOK, "alice")
	alice.Output("code")
	b.ask("/daily", nil, http.StatusForbidden, "no longer works")
}

func TestAListOfKeysLetsInOnlyItsMembersCodes(t *testing.T) {
	member, leaver := apptest.NewKey(), apptest.NewKey()
	list := apptest.WriteFile(t, "keys", member.Authorized()+leaver.Authorized())
	server := start(t, apptest.Options{}, "--allow-keys", list, "--motd", apptest.WriteFile(t, "motd", "Members only"))
	codeOf := func(key *apptest.Key) url.Values {
		output := server.Connect(apptest.Login{User: "member", Key: key}).Output("code --json")
		return url.Values{"code": {field(t, output, "code")}}
	}
	staying, leaving := codeOf(member), codeOf(leaver)
	b := newBrowser(t, server)
	for _, path := range []string{"/", "/lines", "/sign-in", "/watch/ACD347"} {
		b.ask(path, nil, http.StatusForbidden, "This server is private")
	}
	b.wantRefused("", http.StatusUnauthorized)
	b.ask("/download", url.Values{"command": {"mydata"}}, http.StatusUnauthorized)
	b.ask("/sign-in", leaving, http.StatusOK)
	tab := b.openTab("/")
	tab.waitFor("Members only")

	must(t, os.WriteFile(list, []byte(member.Authorized()), 0o600))
	server.Signal(syscall.SIGHUP)
	tab.waitFor("no longer opens")
	b.wantRefused("", http.StatusUnauthorized)
	b.ask("/sign-in", leaving, http.StatusForbidden, "not the sign-in code of anyone")
	b.ask("/sign-in", staying, http.StatusOK)
}

func TestANewPasswordLeavesTheSignInAlone(t *testing.T) {
	alice := apptest.NewKey()
	list, file := apptest.WriteFile(t, "keys", alice.Authorized()), apptest.WriteFile(t, "password", "otter")
	server := start(t, apptest.Options{}, "--allow-keys", list, "--password-file", file)
	code := field(t, server.Connect(apptest.Login{User: "alice", Key: alice}).Output("code --json"), "code")
	must(t, os.WriteFile(list, []byte(apptest.NewKey().Authorized()), 0o600))
	b := newBrowser(t, server)
	b.ask("/", nil, http.StatusForbidden, "Password")
	b.ask("/sign-in", url.Values{"password": {"otter"}}, http.StatusOK)
	b.ask("/sign-in", url.Values{"code": {code}}, http.StatusOK)
	tab := b.openTab("/")
	tab.waitFor("Mastermind")

	must(t, os.WriteFile(file, []byte("badger"), 0o600))
	server.Signal(syscall.SIGHUP)
	tab.waitFor("no longer opens")
	b.ask("/", nil, http.StatusForbidden, "Password")
	b.ask("/sign-in", url.Values{"password": {"badger"}, "next": {"/"}}, http.StatusOK)
	b.ask("/sign-in", nil, http.StatusOK, "<bdi>alice<")
}

func TestSigningOutLeavesNoWayToThePlayer(t *testing.T) {
	server := start(t, apptest.Options{})
	codeOf := func(name string) string { return field(t, server.Player(name).Output("code --json"), "code") }
	owner, borrower := codeOf("alice"), codeOf("bob")
	b := newBrowser(t, server)
	tab := b.openTab("/")
	must(t, tab.send("al"+owner+"\n"))
	tab.waitFor("Done")

	b.ask("/sign-in", url.Values{"code": {borrower}}, http.StatusOK)
	b.ask("/sign-out", url.Values{}, http.StatusOK, "<bdi>alice<")
	b.ask("/sign-in", url.Values{"code": {owner}}, http.StatusOK)
	if _, body := b.ask("/sign-out", url.Values{}, http.StatusOK); strings.Contains(body, "<bdi>alice<") {
		t.Error("the browser is still that player after signing out")
	}
}

func TestAReloadJoinsOnlyThoseWhoHadJoined(t *testing.T) {
	server := start(t, apptest.Options{})
	room := field(t, server.Player("alice").Output("challenge --json"), "room")
	b := newBrowser(t, server)
	first := b.openTab("/join/" + room)
	first.waitFor("Your clock starts")
	must(t, first.send("y"))
	first.waitFor(`"place":"join ` + room)

	again, _ := b.dial("place=join+" + room)
	again.waitFor(`"place":"join ` + room)
	b.ask("/sign-out", url.Values{}, http.StatusOK)
	next, _ := b.dial("place=join+" + room)
	next.waitFor("Your clock starts")
}

func TestADownloadIsWholeAndOnlyForThoseWhoMayReadIt(t *testing.T) {
	server := start(t, apptest.Options{})
	teacher := server.Player("teacher")
	class := field(t, teacher.Output("class new --title Maths --json"), "class")
	var roster strings.Builder
	for i := range 300 {
		fmt.Fprintf(&roster, "Pupil number %d\n", i)
	}
	pupil := field(t, teacher.Run("class "+class+" add --json", roster.String()).Stdout, "code")
	grades := url.Values{"command": {"class " + class + " grades --csv"}}
	b := newBrowser(t, server)
	b.ask("/", nil, http.StatusOK)
	b.ask("/download", url.Values{"command": {"mydata"}}, http.StatusOK) // with nothing in it
	b.ask("/download", grades, http.StatusForbidden)
	b.ask("/sign-in", url.Values{"code": {pupil}}, http.StatusOK)
	b.ask("/sign-in", nil, http.StatusOK, "<bdi>Pupil number 0<")
	b.ask("/download", grades, http.StatusForbidden)

	b.ask("/sign-in", url.Values{"code": {field(t, teacher.Output("code --json"), "code")}}, http.StatusOK)
	header, file := b.ask("/download", grades, http.StatusOK, "Pupil number 299")
	wantContains(t, header.Get("Content-Disposition"), "class-"+class+"-grades.csv")
	if want := teacher.Output(grades.Get("command")); file != want || header.Get("Content-Length") != "" {
		t.Errorf("with %v, the file has %d bytes, and ssh prints %d", header, len(file), len(want))
	}
}

func TestBothDoorsShareSlotsAndBans(t *testing.T) {
	admin := apptest.NewKey()
	server := start(t, apptest.Options{Admin: admin}, "--trusted-proxies", "127.0.0.1", "--max-connections", "3")
	root := server.Connect(apptest.Login{User: "root", Key: admin})
	root.Output("admin ban 192.0.2.7")
	b := newBrowser(t, server)
	b.header.Set("X-Forwarded-For", "192.0.2.8, 192.0.2.7")
	b.ask("/", nil, http.StatusForbidden, "banned")
	b.header.Set("X-Forwarded-For", "192.0.2.7, 192.0.2.8")
	b.openTab("/").waitFor("Mastermind")
	wantContains(t, root.Output("admin who"), "192.0.2.8")

	full := start(t, apptest.Options{}, "--max-connections", "1")
	full.Player("alice")
	newBrowser(t, full).ask("/", nil, http.StatusServiceUnavailable, "The server is full")
}

func TestSlowAndRudeClientsAreDropped(t *testing.T) {
	const brief = 300 * time.Millisecond
	server := start(t, apptest.Options{Tuning: app.Tuning{Timeouts: admission.Timeouts{Login: brief}}})
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.WebURL, "http://"))
	must(t, err)
	defer conn.Close()
	fmt.Fprint(conn, "GET / HTTP/1.1\r\nHost: unfinished")
	server.Log.WaitFor("end=no_login")

	server = start(t, apptest.Options{Tuning: app.Tuning{Timeouts: admission.Timeouts{Stall: brief}}})
	b := newBrowser(t, server)
	large := b.openTab("/")
	_ = large.send(strings.Repeat("x", 40<<10))
	for err = nil; err == nil; {
		_, _, err = large.socket.Read(t.Context())
	}
	if websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("a message over the limit: %v", err)
	}
	deaf := b.openTab("/")
	for i := range 4000 { // each size is a whole frame, which it never reads
		_ = deaf.socket.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"width":%d,"height":40}`, 100+i%50))
		_ = deaf.send("?") // opens help, or closes it
	}
	server.Log.WaitFor("end=stalled")
}

func TestAnIdleTabAndAStoppingServerSayWhy(t *testing.T) {
	idle := newBrowser(t, start(t, apptest.Options{}, "--idle-timeout", "200ms")).openTab("/")
	idle.waitFor("being idle")
	wantContains(t, idle.waitFor(`"end"`), `"retry":false`)

	server := start(t, apptest.Options{})
	tab := newBrowser(t, server).openTab("/")
	tab.waitFor("Mastermind")
	server.Signal(syscall.SIGTERM)
	tab.waitFor("the server is stopping")
	wantContains(t, tab.waitFor(`"end"`), `"retry":true`)
}

// writeCertificate makes one for 127.0.0.1, and returns a client that trusts it alone.
func writeCertificate(t *testing.T, file string) http.RoundTripper {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	must(t, os.WriteFile(file, append(text, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...), 0o600))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(text)
	return &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
}

func TestTLSAndANewCertificate(t *testing.T) {
	file := apptest.WriteFile(t, "site.pem", "")
	first := writeCertificate(t, file)
	server := start(t, apptest.Options{}, "--web-cert", file, "--web-key", file)
	b := newBrowser(t, server)
	b.client.Transport = first
	header, _ := b.ask("/", nil, http.StatusOK)
	wantContains(t, header.Get("Set-Cookie"), "__Host-", "Secure")

	b.client.Transport = writeCertificate(t, file)
	server.Signal(syscall.SIGHUP)
	server.Log.WaitFor("read the web certificate")
	b.openTab("/").waitFor("Mastermind")
	b.site = strings.Replace(b.site, "https", "http", 1)
	b.ask("/", nil, http.StatusBadRequest, "needs https://")
}

func TestALobbyWithRoomShowsAQRCode(t *testing.T) {
	server := start(t, apptest.Options{})
	host := server.Player("alice").Terminal("race --no-play", apptest.PTY{Width: 100, Height: 24})
	host.WaitFor(server.WebURL + "/join/")
	const corner = "▀▀▀▀▀" // of a finder pattern
	host.WaitFor(corner)
	host.Resize(80, 24)
	host.WaitUntil("the lobby alone", func(text string) bool {
		return strings.Contains(text, "/join/") && !strings.Contains(text, corner)
	})
}
