package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"codebreaker/game"
	"codebreaker/internal/problem"
)

// MaxLine is the longest command line, in bytes.
const MaxLine = 4 << 10

// foreign lists what other tools ask an SSH server to run.
var foreign = []string{
	"scp", "sftp", "sftp-server", "internal-sftp", "rsync", "mosh-server",
	"sh", "bash", "zsh", "git-upload-pack", "git-receive-pack", "git-upload-archive",
}

// draft is a request that is being read.
type draft struct {
	Request
	args  []string // the words that are no options and have not been read yet
	given []given
}

// given is an option on the line.
type given struct {
	key   string // in the option table
	typed string // the key or the alias that was used
	value string
}

// Parse reads a command line as the client sent it. With an error, the request
// still says whether JSON was asked for, and names the command if it is known.
func Parse(line string) (Request, error) {
	var d draft
	if err := d.parse(line); err != nil {
		return Request{Name: d.Name, JSON: slices.ContainsFunc(strings.Fields(line), asksForJSON)}, err
	}
	return d.Request, nil
}

func asksForJSON(text string) bool {
	o, ok := word{text: text}.option()
	return ok && o.key == "json" && !o.mistyped && !o.hasValue
}

func (d *draft) parse(line string) error {
	if len(line) > MaxLine {
		return usage("the command is %d bytes long; the limit is %d (4 KiB)", len(line), MaxLine)
	}
	if fields := strings.Fields(line); len(fields) > 0 && slices.Contains(foreign, path.Base(fields[0])) {
		return problem.New(problem.Refused, "this is a game server: it has no shell, scp or sftp (help lists what it does have)")
	}
	words, err := split(line)
	if err != nil {
		return err
	}
	if err := d.scan(words); err != nil {
		return err
	}
	if d.Name == Help || d.has("help") {
		if err := d.readTopic(); err != nil {
			return err
		}
	}
	if d.Name == "" || d.Name == Home {
		d.Name = d.impliedCommand()
	}
	return d.fill(commands[d.Name])
}

// scan sorts the words into the command, its options and its arguments.
func (d *draft) scan(words []word) (err error) {
	for len(words) > 0 && err == nil {
		w := words[0]
		words = words[1:]
		o, isOption := w.option()
		switch {
		case d.inSpeech() && (!isOption || !slices.Contains(commonOptions, o.key)):
			d.args = append(d.args, w.text)
		case w.isSeparator():
		case isOption:
			words, err = d.scanOption(o, words)
		case d.Name == "":
			d.Name, err = commandName(unquote(w.text))
		default:
			d.args = append(d.args, unquote(w.text))
		}
	}
	return err
}

// inSpeech reports whether admin say's text has begun, which may well mention
// an option.
func (d *draft) inSpeech() bool {
	return d.Name == Admin && len(d.args) > 0 && Action(fold(d.args[0])) == AdminSay
}

// scanOption reads the option w, and returns the words that follow its value.
func (d *draft) scanOption(w optionWord, rest []word) ([]word, error) {
	o := options[w.key]
	switch {
	case w.name == "t" || w.name == "tt":
		return nil, usage("-t is an option of ssh and belongs before the host: ssh -t HOST %s", cmp.Or(d.Name, Mastermind))
	case w.isShort():
		d.given = append(d.given, given{key: "help"})
		return rest, nil
	case w.name == "version" && d.Name == "" && !w.mistyped && !w.hasValue:
		d.Name = Version
		return rest, nil
	case w.key == "" || w.mistyped:
		return nil, d.unknownOption(w)
	case o.value == "" && w.hasValue:
		return nil, usage("--%s takes no value", w.name)
	}
	var parts []string
	if w.hasValue {
		parts = append(parts, w.value)
	}
	for o.value != "" && (o.greedy || len(parts) == 0) && len(rest) > 0 && !rest[0].endsValue() {
		if !rest[0].isSeparator() {
			parts = append(parts, rest[0].text)
		}
		rest = rest[1:]
	}
	value := strings.TrimSpace(unquote(strings.Join(parts, " ")))
	if o.value != "" && value == "" {
		return nil, usage("--%s needs a value: --%s %s, %s", w.name, w.name, o.value, o.help)
	}
	d.given = append(d.given, given{w.key, w.name, value})
	return rest, nil
}

func (d *draft) unknownOption(w optionWord) error {
	var known []string
	for _, key := range slices.Concat(commands[cmp.Or(d.Name, Home)].options, commonOptions) {
		known = append(append(known, key), options[key].aliases...)
	}
	return usage("unknown option%s%s (help %s lists the options)",
		mention(w.spelling), didYouMean("--", w.name, known), cmp.Or(d.Name, Mastermind))
}

// readTopic turns both "help COMMAND" and "COMMAND --help" into a request for
// help, and drops the command's own options and arguments unchecked.
func (d *draft) readTopic() (err error) {
	switch {
	case d.Name != Help:
		d.Topic = d.Name
	case len(d.args) > 0:
		d.Topic, err = commandName(d.args[0])
	case d.has("help"):
		d.Topic = Help
	}
	d.Name, d.args = Help, nil
	d.given = slices.DeleteFunc(d.given, func(g given) bool { return !slices.Contains(commonOptions, g.key) })
	return err
}

func (d *draft) impliedCommand() Name {
	switch {
	case d.has("digits"):
		return Mild
	case d.has(ruleOptions...):
		return Mastermind
	}
	return Home
}

// fill checks the options and arguments against the command's entry.
func (d *draft) fill(e entry) error {
	name, topic := d.Name, d.Topic
	d.Request = e.defaults
	d.Name, d.Topic = name, topic
	if err := d.chooseVariant(e); err != nil {
		return err
	}
	for _, g := range d.given {
		if err := d.apply(e, g); err != nil {
			return err
		}
	}
	if err := d.checkRules(); err != nil {
		return err
	}
	if e.read != nil {
		if err := e.read(d); err != nil {
			return err
		}
	}
	if len(d.args) > 0 {
		return d.unexpectedWord(e)
	}
	return nil
}

func (d *draft) apply(e entry, g given) error {
	o := options[g.key]
	if !slices.Contains(e.options, g.key) && !slices.Contains(commonOptions, g.key) {
		return usage("%s has no option --%s (help %s lists the options)", d.Name, g.typed, d.Name)
	}
	if o.only != "" && o.only != d.Rules.Variant {
		advice := "the length is --digits and the digits are always 0 to 9"
		if o.only == game.Mild {
			advice = "use --pegs, or name the game: mild"
		}
		return usage("--%s is an option of %s, not of %s: %s", g.typed, o.only.Title(), d.Rules.Variant.Title(), advice)
	}
	if err := o.set(&d.Request, g.value); err != nil {
		return usage("--%s %v", g.typed, err)
	}
	return nil
}

func (d *draft) unexpectedWord(e entry) error {
	extra, advice := d.args[0], ""
	if key, ok := optionKey(fold(extra)); ok && slices.Contains(slices.Concat(e.options, commonOptions), key) {
		advice = "; did you mean --" + fold(extra) + "?"
	}
	return usage("unexpected word%s%s (usage: %s)", mention(extra), advice, synopsis(d.Name, e))
}

func (d *draft) has(keys ...string) bool {
	return slices.ContainsFunc(d.given, func(g given) bool { return slices.Contains(keys, g.key) })
}

// next takes the next argument, or "" if none is left.
func (d *draft) next() string {
	if len(d.args) == 0 {
		return ""
	}
	arg := d.args[0]
	d.args = d.args[1:]
	return arg
}

// need takes an argument that must be there.
func (d *draft) need(field *string, what string) error {
	if *field = d.next(); *field == "" {
		return usage("%s needs %s", d.Name, what)
	}
	return nil
}
