package app

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"codebreaker/internal/doors/dispatch"
	"codebreaker/internal/tools/typed"
)

const variablePrefix = "CODEBREAKER_"

// accessFlags decide who gets in. An empty variable for one of them is a
// mistake, where any other counts as unset.
var accessFlags = []string{"admin-keys", "allow-keys", "password-file"}

// synonyms match what else an operator might call a flag, once it is normalized.
var synonyms = map[string]*regexp.Regexp{
	"admin-keys": regexp.MustCompile(`^ADMIN`),
	"allow-keys": regexp.MustCompile(`ALLOW|WHITELIST|AUTHORI[SZ]ED|^(IS)?PRIVATE(MODE|SERVER)?$|` +
		`^(SSH|ACCESS|AUTH|USER|MEMBER|PLAYER)?KEY(S|FILE|LIST)`),
	"blocked-names":  regexp.MustCompile(`^BL[AO]CK`),
	"password-file":  regexp.MustCompile(`^(SSH|SERVER|ACCESS|LOGIN|FILE)?(PAS+W|PASS|PWD)|PAS+WO?R?D`),
	"public-address": regexp.MustCompile(`^PUBLIC.`),
	"retain":         regexp.MustCompile(`^RETENTION`),
	"store":          regexp.MustCompile(`^(DATABASE|DB|POSTGRES(QL)?|PG|STORAGE)(UR[IL]|DSN)?$|^DSN$`),
}

var (
	// serviceVariable matches what Kubernetes sets for a service whose name begins with codebreaker.
	serviceVariable = regexp.MustCompile(`_(SERVICE_HOST|SERVICE_PORT(_.+)?|PORT(_\d+_.+)?)$`)
	// databasePassword matches a password from which a script may build the store's URL.
	databasePassword = regexp.MustCompile(`_(DB|DATABASE|PG|POSTGRES)\w*PASS`)
	// decoration is what a name may have besides its letters, as an editor or a shell's habits leave it.
	decoration = regexp.MustCompile(`^\W*(export|set)\s|[\W_]`)
	inQuotes   = regexp.MustCompile(`^"([^"]*)"$|^'([^']*)'$`)
)

func variableOf(flag string) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// setFromEnvironment gives each flag that the command line left out the value
// of its variable. It refuses a near miss, since a server that ignored one
// could be open to everyone, or keep its games in the wrong place.
func setFromEnvironment(flags *pflag.FlagSet, env []string) error {
	unknown := unknownVariables(env)
	for _, flag := range flagNames(flags) {
		variable := variableOf(flag)
		given := dispatch.Variable(env, variable)
		value := bareValue(given)
		isSetAccess := slices.Contains(accessFlags, flag) && slices.Contains(env, variable+"="+given)
		if !flags.Changed(flag) && (value != "" || isSetAccess) {
			if err := flags.Set(flag, value); err != nil {
				return fmt.Errorf("%s: %w", variable, err)
			}
		}
		for _, name := range unknown {
			if isNearMiss(name, flags.Lookup(flag)) {
				return fmt.Errorf("there is no variable %s; did you mean %s?", typed.Quote(name), variable)
			}
		}
	}
	return nil
}

// bareValue drops what a file of settings may bring along: a line's end, and the quotes
// that systemd and a shell would take off, but Docker's --env-file does not.
func bareValue(text string) string {
	return inQuotes.ReplaceAllString(strings.TrimSpace(text), "$1$2")
}

func flagNames(flags *pflag.FlagSet) (names []string) {
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return names
}

// unknownVariables names those in env that no subcommand reads.
func unknownVariables(env []string) (names []string) {
	known := map[string]bool{}
	for _, sub := range subcommands() {
		flags, _ := sub.flags()
		flags.VisitAll(func(flag *pflag.Flag) { known[variableOf(flag.Name)] = true })
	}
	for _, entry := range env {
		if name, _, _ := strings.Cut(entry, "="); !known[name] {
			names = append(names, name)
		}
	}
	return names
}

// ignoredVariables names those that look meant for this program, but are not read.
func ignoredVariables(env []string) []string {
	return slices.DeleteFunc(unknownVariables(env), func(name string) bool {
		return !strings.HasPrefix(name, variablePrefix)
	})
}

// isNearMiss reports whether an unknown variable was probably meant for the
// flag: it is misspelled, cut short, too long, or in other words.
func isNearMiss(name string, flag *pflag.Flag) bool {
	given, ok := withoutPrefix(normalize(name))
	if !ok || serviceVariable.MatchString(name) || databasePassword.MatchString(name) {
		return false
	}
	if flag.Name == "store" && flag.Changed && synonyms["store"].MatchString(given) {
		return false // a script has passed the URL on, as in --store "$CODEBREAKER_DATABASE_URL"
	}
	wanted := normalize(flag.Name)
	typos := 1
	if len(wanted) > len("LISTEN") {
		typos = 2
	}
	return typed.EditDistance(given, wanted) <= typos ||
		len(given) >= 3 && strings.HasPrefix(wanted, given) ||
		strings.HasPrefix(given, wanted) ||
		synonyms[flag.Name] != nil && synonyms[flag.Name].MatchString(given)
}

// withoutPrefix takes CODEBREAKER, with at most one typing error in it, off a normalized name.
func withoutPrefix(name string) (rest string, ok bool) {
	prefix := normalize(variablePrefix)
	if rest, ok := strings.CutPrefix(name, prefix); ok {
		return rest, true
	}
	for _, length := range []int{len(prefix) + 1, len(prefix), len(prefix) - 1} {
		if len(name) >= length && typed.EditDistance(name[:length], prefix) == 1 {
			return name[length:], true
		}
	}
	return "", false
}

// normalize leaves only a name's letters and digits, in capitals.
func normalize(name string) string {
	return strings.ToUpper(decoration.ReplaceAllString(typed.Fold(name), ""))
}
