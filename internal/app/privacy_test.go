package app_test

import (
	"context"
	"strings"
	"testing"

	"codebreaker/internal/app"
	"codebreaker/internal/testing/apptest"
	"codebreaker/internal/testing/pgtest"
)

// serveWith runs a server that is expected not to start.
func serveWith(t *testing.T, env ...string) apptest.Result {
	var stdout, stderr strings.Builder
	ctx, stop := context.WithTimeout(t.Context(), apptest.Patience)
	defer stop()
	args := []string{"--listen", "127.0.0.1:0", "--store", "memory", "--data-dir", t.TempDir()}
	status := app.Run(ctx, app.Process{Args: args, Env: env, Stdout: &stdout, Stderr: &stderr})
	return apptest.Result{Status: status, Stdout: stdout.String(), Stderr: stderr.String()}
}

func TestANearMissOfAVariableIsNamed(t *testing.T) {
	for meant, misses := range map[string]string{
		"ALLOW_KEYS": "CODEBREAKER_ALLOWED_KEYS CODEBREAKER_ALLOW_KEY CODEBREAKER_ALLOW_KEYS_FILE CODEBREAKER_ALLOWLIST " +
			"CODEBREAKER_AUTHORIZED_KEYS CODEBREAKER_PRIVATE CODEBREAKER_ALLOW-KEYS codebreaker_allow_keys " +
			"CODEBREAKER_KEY_FILE CODEBREAKER_MEMBER_KEYS CODEBREAKER_PRIVATE_MODE",
		"PASSWORD_FILE": "CODEBREAKER_PASSWORD CODEBREAKER_PASSWD CODEBREAKER_PASWORD CODEBREAKER_PASSWORDFILE " +
			"CODEBREAKER_PASSWORD_PATH CODE_BREAKER_PASSWORD_FILE CODEBRAKER_PASSWORD_FILE CODEBRAEKER_PASSWORD_FILE " +
			"CODEBREAKER_CLASS_PASSWORD_FILE CODEBREAKER_SECRET_PASSWORD",
		"ADMIN_KEYS":     "CODEBREAKER_ADMIN CODEBREAKER_ADMINS_KEYS CODEBREAKER_ADMINS",
		"BLOCKED_NAMES":  "CODEBREAKER_BLOCKLIST CODEBREAKER_BLOCKED_WORDS",
		"RETAIN":         "CODEBREAKER_RETENTION",
		"PUBLIC_ADDRESS": "CODEBREAKER_PUBLIC_ADRESS CODEBREAKER_PUBLIC_HOST", //nolint:misspell // on purpose
		"STORE":          "CODEBREAKER_STROE CODEBREAKER_STORE_URL",
	} {
		for miss := range strings.FieldsSeq(misses) {
			result := serveWith(t, miss+"=hunter2")
			wantFailure(t, result, 2, miss, "did you mean CODEBREAKER_"+meant+"?")
			if strings.Contains(result.Stderr, "hunter2") {
				t.Errorf("the value is repeated: %s", result.Stderr)
			}
		}
	}
}

func TestAVariableAsAnEditorOrAShellWritesItIsNamed(t *testing.T) {
	for _, before := range []string{"\ufeff", "\u200b", "export ", "\ufeffexport\t", "$"} {
		wantFailure(t, serveWith(t, before+"CODEBREAKER_ALLOW_KEYS=keys"), 2, "did you mean CODEBREAKER_ALLOW_KEYS?")
	}
}

func TestADatabaseUnderAnotherNameIsAMistakeUnlessTheStoreIsSet(t *testing.T) {
	env := []string{"CODEBREAKER_DATABASE_URL=postgres://game:hunter2@127.0.0.1/game"}
	var stderr strings.Builder
	args := []string{"export", "--data-dir", t.TempDir()}
	status := app.Run(t.Context(), app.Process{Args: args, Env: env, Stderr: &stderr})
	wantFailure(t, apptest.Result{Status: status, Stderr: stderr.String()}, 2, "did you mean CODEBREAKER_STORE?")

	s := apptest.Start(t, apptest.Options{Env: env, Flags: []string{"--store", "memory"}})
	wantContains(t, s.Log.String(), "ignoring variables", "CODEBREAKER_DATABASE_URL")
}

func TestAnEmptyAccessSettingIsAMistake(t *testing.T) {
	for flag, variable := range map[string]string{
		"--allow-keys": "ALLOW_KEYS", "--password-file": "PASSWORD_FILE", "--admin-keys": "ADMIN_KEYS",
	} {
		wantFailure(t, serveWith(t, "CODEBREAKER_"+variable+"="), 2, variable, "give a file")
		wantFailure(t, serveWith(t, "CODEBREAKER_"+variable+"= \r"), 2, variable, "give a file")
		wantFailure(t, serveWith(t, "CODEBREAKER_"+variable+`=""`), 2, variable, "give a file")
		wantFailure(t, serve(t.TempDir(), flag, ""), 2, flag, "give a file")
		wantFailure(t, serve(t.TempDir(), flag+"="), 2, flag, "give a file")
	}
}

func TestAVariableMayHaveQuotesBlanksOrALineEnd(t *testing.T) {
	s := apptest.Start(t, apptest.Options{Env: []string{
		"CODEBREAKER_STORE='memory'\n", `CODEBREAKER_PUBLIC_ADDRESS="play.example.com:2200" `,
		"CODEBREAKER_PASSWORD_FILE=" + apptest.WriteFile(t, "password", "otter") + "\r",
	}})
	wantContains(t, s.Stdout.String(), "private, by password", "ssh -p 2200 play.example.com")
}

func TestAServerThatIsNotPublicNeverStartsOpen(t *testing.T) {
	wantFailure(t, serveWith(t, "CODEBREAKER_PUBLIC=false"), 2, "does not make the server private")
	wantFailure(t, serve(t.TempDir(), "--public=false"), 2, "does not make the server private")
}

func TestOtherVariablesAreOnlyLogged(t *testing.T) {
	others := strings.Fields(`CODEBREAKER_PORT CODEBREAKER_SERVICE_HOST CODEBREAKER_SERVICE_PORT_SSH CODEBREAKER_VERSION
		CODEBREAKER_PORT_2222_TCP_ADDR CODEBREAKER_PUBLIC_PORT CODEBREAKER_STORE_SERVICE_HOST CODEBREAKER_DB_PASSWORD`)
	env := []string{"CODEBREAKER_STORE=memory", "CODEBREAKER_MOTD=", "PASSWORD=hunter2"}
	for _, name := range others {
		env = append(env, name+"=hunter2")
	}
	s := apptest.Start(t, apptest.Options{Env: env})
	wantContains(t, s.Log.String(), others...)
	wantContains(t, s.Stdout.String(), "open to everyone")
	if strings.Contains(s.Log.String(), "hunter2") {
		t.Errorf("a value is in the log: %s", s.Log)
	}
}

func TestAStoreRemembersThatItWasPrivate(t *testing.T) {
	private := []string{"--allow-keys", apptest.WriteFile(t, "allowed", apptest.NewKey().Authorized())}
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			newStore := func() []string {
				if engine == "postgres" {
					return []string{"--data-dir", apptest.DataDir(t), "--store", pgtest.Database(t)}
				}
				return []string{"--data-dir", apptest.DataDir(t), "--store", "sqlite"}
			}
			run := func(store []string, access string, flags ...string) {
				s := apptest.Start(t, apptest.Options{Flags: append(flags, store...)})
				wantContains(t, s.Stdout.String(), "Access:    "+access)
				if _, err := s.Dial(apptest.Login{}); (err == nil) != (access == "open") {
					t.Errorf("the server is %s, and a guest got %v", access, err)
				}
				s.Stop()
			}
			wantRefused := func(store []string) {
				wantFailure(t, serve(t.TempDir(), store...), 2, "private",
					"--public")
			}
			restore := func(from, to []string) []string {
				export := apptest.Main("", append([]string{"export"}, from...)...).Stdout
				if result := apptest.Main(export, append([]string{"import", "-"}, to...)...); result.Status != 0 {
					t.Fatalf("import: %+v", result)
				}
				return to
			}

			first := newStore()
			run(first, "private", private...)
			wantRefused(first)
			second := restore(first, newStore())
			wantRefused(second)

			run(first, "open", "--public")
			run(first, "open")
			wantRefused(restore(first, second)) // an import opens no store

			run(first, "private", private...)
			wantRefused(first)
		})
	}
	wantFailure(t, serve(t.TempDir(), append(private, "--public")...), 2, "--public", "--allow-keys")
}
