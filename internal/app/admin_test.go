package app_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"codebreaker/internal/testing/apptest"
)

func startWithAdmin(t *testing.T) (*apptest.Server, *apptest.Client) {
	key := apptest.NewKey()
	s := apptest.Start(t, apptest.Options{Admin: key,
		Flags: []string{"--trusted-proxies", "127.0.0.1", "--log-format", "logfmt"}})
	return s, s.Connect(apptest.Login{User: "root", Key: key})
}

// startRanked starts a ranked game and makes a guess, so that the player is stored.
func startRanked(s *apptest.Server, user, from string) (*apptest.Client, *apptest.Session) {
	client := s.Connect(apptest.Login{User: user, Key: apptest.NewKey(), From: from})
	game := client.Start(aRankedGame)
	game.Send(aWrongGuess)
	game.Stdout.Next("Wrong!")
	return client, game
}

func wantStillPlaying(game *apptest.Session) {
	game.Send("111111111111\n")
	game.Stdout.Next("Wrong!")
}

func TestAdminIsForTheAdminKeysAlone(t *testing.T) {
	s, admin := startWithAdmin(t)
	_, game := startRanked(s, "alice", "")
	signedIn := " --as " + strings.Split(admin.Output("code --json"), `"code":"`)[1]
	signedIn, _, _ = strings.Cut(signedIn, `"`)
	for _, action := range []string{"status", "who", "say hello", "kick alice", "ban alice", "unban alice", "bans",
		"rename alice eve", "void alice"} {
		wantFailure(t, s.Player("root").Run("admin "+action, ""), 1, "admin")
		wantFailure(t, s.Guest("root").Run("admin "+action+signedIn, ""), 1, "admin")
	}
	wantStillPlaying(game)
}

func TestAdminStatusWhoAndSay(t *testing.T) {
	s, admin := startWithAdmin(t)
	_, game := startRanked(s, "alice", "192.0.2.1")
	terminal := s.Player("bob").Terminal("", apptest.PTY{})
	terminal.WaitFor("Mastermind")

	wantContains(t, admin.Output("admin status --json"), `"online":2`)
	wantContains(t, admin.Output("admin who"), "alice", "192.0.2.1", "bob")
	wantContains(t, admin.Output("admin who --json"), `"name":"alice"`)

	admin.Output("admin say Back at noon")
	game.Stderr.WaitFor("Back at noon")
	terminal.WaitFor("Back at noon")

	admin.Run("admin say \x1b[2J\x1b]0;title\x07", "")
	admin.Output("admin say The end")
	game.Stderr.WaitFor("The end")
	if strings.Contains(game.Stderr.String()+s.Log.String(), "\x1b") {
		t.Errorf("an escape byte got through: %q\n%q", game.Stderr, s.Log)
	}
	wantContains(t, s.Log.String(), "command=status", "command=who", "command=say")
}

func TestAKickedPlayerIsToldAndMayComeBack(t *testing.T) {
	s, admin := startWithAdmin(t)
	alice, game := startRanked(s, "alice", "")
	terminal := s.Connect(alice.Login).Terminal("", apptest.PTY{})
	terminal.WaitFor("Mastermind")
	_, bystander := startRanked(s, "bob", "")

	admin.Output("admin kick ALICE")
	if result := game.Wait(); result.Status != 1 || !strings.Contains(result.Stderr, "operator") {
		t.Errorf("the kicked game: %+v", result)
	}
	terminal.Wait()
	if terminal.AltScreen() {
		t.Error("the player was left on the alternate screen")
	}
	wantContains(t, terminal.Text(), "operator")
	wantStillPlaying(bystander)
	wantContains(t, s.Connect(alice.Login).Run("resume", "").Stdout, "(9)")
	wantFailure(t, admin.Run("admin kick nobody", ""), 1, "nobody")
	wantContains(t, s.Log.String(), "command=kick")
}

func TestABanSparesTheClassroomAndLasts(t *testing.T) {
	const classroom = "192.0.2.1"
	s, admin := startWithAdmin(t)
	mallory, game := startRanked(s, "mallory", classroom)
	alice, classmate := startRanked(s, "alice", classroom)

	admin.Output("admin ban mallory")
	wantContains(t, game.Wait().Stderr, "banned")
	wantStillPlaying(classmate)
	wantFailure(t, mallory.Run("forget --yes", ""), 1, "banned")
	wantContains(t, s.Log.String(), "command=ban")

	s = s.Restart()
	admin = s.Connect(admin.Login)
	wantFailure(t, s.Connect(mallory.Login).Run(aGame, "1234\n"), 1, "banned")
	wantWin(t, s.Connect(alice.Login))
	wantContains(t, admin.Output("admin bans"), "mallory")

	admin.Output("admin unban mallory")
	wantWin(t, s.Connect(mallory.Login))
	if bans := admin.Output("admin bans --json"); bans != "" {
		t.Errorf("still banned: %s", bans)
	}
}

func TestABannedNetworkIsRefusedBeforeTheHandshake(t *testing.T) {
	s, admin := startWithAdmin(t)
	inside, game := startRanked(s, "mallory", "198.51.100.7")
	admin.Output("admin ban 198.51.100.0/24")
	wantContains(t, game.Wait().Stderr, "banned")
	wantFailure(t, inside.Run(aGame, "1234\n"), 1, "banned") // on the connection that it still has

	s = s.Restart()
	if _, err := s.Dial(apptest.Login{From: "198.51.100.255"}); err == nil ||
		!strings.Contains(err.Error(), "your address is banned") {
		t.Errorf("from the banned network: %v", err)
	}
	wantWin(t, s.Connect(apptest.Login{From: "198.51.101.0"}))

	admin = s.Connect(admin.Login)
	wantContains(t, admin.Output("admin bans"), "198.51.100.0/24")
	admin.Output("admin unban 198.51.100.0/24")
	wantWin(t, s.Connect(inside.Login))
}

func TestAdminRenameAndVoid(t *testing.T) {
	s, admin := startWithAdmin(t)
	rude := s.Player("rude")
	rude.Run(aRankedGame, aWrongGuess+"/quit\n")
	s.Player("alice").Run(aRankedGame, aWrongGuess+"/quit\n")
	const board = "top mild --digits 12"

	wantFailure(t, admin.Run("admin rename rude alice", ""), 1, "alice")
	admin.Output("admin rename rude polite")
	wantContains(t, rude.Output("whoami"), "polite")
	wantContains(t, admin.Output(board), "polite", "alice")

	admin.Output("admin void polite")
	wantContains(t, s.Log.String(), "command=rename", "command=void")
	for range 2 {
		if top := s.Guest("reader").Output(board); strings.Contains(top, "polite") || !strings.Contains(top, "alice") {
			t.Errorf("after the void:\n%s", top)
		}
		s = s.Restart()
	}
}

func TestAdminKeysAreReadAgainOnSIGHUP(t *testing.T) {
	leaving, joining := apptest.NewKey(), apptest.RSAKey()
	file := apptest.WriteFile(t, "admins", "restrict,pty "+leaving.Authorized())
	s := apptest.Start(t, apptest.Options{Flags: []string{"--store", "memory", "--admin-keys", file}})
	s.Log.Next("read the admin keys")
	old, young := s.Connect(apptest.Login{Key: leaving}), s.Connect(apptest.Login{Key: joining})
	old.Output("admin status")
	wantFailure(t, young.Run("admin status", ""), 1)

	check(t, os.WriteFile(file,
		[]byte("\ufeff# saved on Windows\r\n\r\n"+strings.TrimSpace(joining.Authorized())+" me\r\n"), 0o600))
	s.Signal(syscall.SIGHUP)
	s.Log.Next("read the admin keys")
	young.Output("admin status")
	wantFailure(t, old.Run("admin status", ""), 1)

	check(t, os.WriteFile(file, []byte(leaving.Authorized()+"half a li"), 0o600))
	s.Signal(syscall.SIGHUP)
	s.Log.Next("line 2")
	old.Output("admin status")
	wantFailure(t, young.Run("admin status", ""), 1)
}

func TestABanSaysThatItSparesAnAdmin(t *testing.T) {
	s, admin := startWithAdmin(t)
	startRanked(s, "alice", "")
	if reply := admin.Output("admin ban alice"); reply != "Banned alice.\n" {
		t.Errorf("a player's ban: %q", reply)
	}
	admin.Output("assignment")
	wantContains(t, admin.Output("admin ban root"), "Banned root. But no ban holds for an admin's key")
	wantContains(t, admin.Output("admin unban root"), "Lifted")
}

func TestEraseAndShowSpeakOfRooms(t *testing.T) {
	s, admin := startWithAdmin(t)
	_, code, _ := strings.Cut(s.Player("teacher").Output("assignment --rounds 1 --json"), `"room":"`)
	code, _, _ = strings.Cut(code, `"`)
	s.Player("ann").Run("join "+code, "/quit\n")
	wantContains(t, admin.Output("admin erase ann"), "0 games outside rooms", "1 seat with 1 game",
		"stay in the standings")
	wantContains(t, admin.Output("admin erase ann --json"), `"room_games":1,"open_rooms":0`)
	wantContains(t, admin.Output("admin erase teacher"), "Host of 1 open room")

	shown := admin.Run("admin show ann", "")
	wantContains(t, shown.Stdout, "Adjusted")
	if strings.Contains(shown.Stdout+shown.Stderr, "--skill") {
		t.Errorf("it offers an option that admin lacks: %+v", shown)
	}
}
