package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"codebreaker/internal/tools/problem"
	"codebreaker/internal/tools/typed"
)

// MaxLine is the longest command line, in bytes.
const MaxLine = 4 << 10

// otherTools lists what other tools ask an SSH server to run.
var otherTools = []string{
	"scp", "sftp", "sftp-server", "internal-sftp", "rsync", "mosh-server",
	"sh", "bash", "zsh", "git-upload-pack", "git-receive-pack", "git-upload-archive",
}

// parser holds a request that is being read.
type parser struct {
	Request
	args  []string // the words that are no options and have not been read yet
	given []given

	exampleRow string // of the chosen game, for solve's errors
}

// given is an option on the line.
type given struct {
	name  string
	typed string // the name or the alias that was used
	value string
}

// Parse reads a command line as the client sent it. With an error, the request
// still says whether JSON was asked for, and names the command if it is known.
func Parse(line string) (Request, error) {
	var p parser
	if err := p.parse(line); err != nil {
		return Request{Name: p.Name, JSON: slices.ContainsFunc(strings.Fields(line), asksForJSON)}, err
	}
	return p.Request, nil
}

func asksForJSON(text string) bool {
	o, ok := word{text: text}.option()
	return ok && o.name == "json" && !o.mistyped && !o.hasValue
}

func (p *parser) parse(line string) error {
	if len(line) > MaxLine {
		return usage("the command is %d bytes long; the limit is %d (4 KiB)", len(line), MaxLine)
	}
	if fields := strings.Fields(line); len(fields) > 0 && slices.Contains(otherTools, path.Base(fields[0])) {
		return problem.New(problem.Refused,
			"this is a game server: it has no shell, scp or sftp (help lists what it does have)")
	}
	words, err := split(line)
	if err != nil {
		return err
	}
	if err := p.scan(words); err != nil {
		return err
	}
	if p.Name == Help || p.has("help") {
		if err := p.readTopic(); err != nil {
			return err
		}
	}
	if p.Name == "" || p.Name == Home {
		p.Name = p.impliedCommand()
	}
	return p.fill(commands[p.Name])
}

// scan sorts the words into the command, its options and its arguments.
func (p *parser) scan(words []word) (err error) {
	for len(words) > 0 && err == nil {
		w := words[0]
		words = words[1:]
		o, isOption := w.option()
		switch {
		case p.inSayText() && (!isOption || !isCommon(o.name)):
			p.args = append(p.args, w.text)
		case w.isSeparator():
		case isOption:
			words, err = p.scanOption(o, words)
		case p.Name == "":
			p.Name, err = commandName(unquote(w.text))
		default:
			p.args = append(p.args, unquote(w.text))
		}
	}
	return err
}

// inSayText reports whether admin say's text has begun, which may well mention
// an option.
func (p *parser) inSayText() bool {
	return p.Name == Admin && len(p.args) > 0 && fold(p.args[0]) == "say"
}

// scanOption reads the option w, and returns the words that follow its value.
func (p *parser) scanOption(w optionWord, rest []word) ([]word, error) {
	o := w.known
	switch {
	case w.name == "t" || w.name == "tt":
		return nil, usage("-t is an option of ssh and belongs before the host: ssh -t HOST %s",
			cmp.Or(p.Name, Name(defaultVariant)))
	case w.isShort():
		p.given = append(p.given, given{name: "help"})
		return rest, nil
	case w.name == "version" && p.Name == "" && !w.mistyped && !w.hasValue:
		p.Name = "version"
		return rest, nil
	case o.name == "" || w.mistyped:
		return nil, p.unknownOption(w)
	case o.value == "" && w.hasValue:
		return nil, usage("--%s takes no value", w.name)
	}
	var parts []string
	if w.hasValue {
		parts = append(parts, w.value)
	}
	for o.value != "" && len(rest) > 0 && !rest[0].endsValue() && o.takesNext(parts, rest[0]) {
		if !rest[0].isSeparator() {
			parts = append(parts, rest[0].text)
		}
		rest = rest[1:]
	}
	value := strings.TrimSpace(unquote(strings.Join(parts, " ")))
	if o.value != "" && value == "" {
		return nil, usage("--%s needs a value: --%s %s, %s", w.name, w.name, o.value, o.help)
	}
	p.given = append(p.given, given{o.name, w.name, value})
	return rest, nil
}

func (p *parser) unknownOption(w optionWord) error {
	var known []string
	for _, o := range commands[cmp.Or(p.Name, Home)].acceptedOptions() {
		known = append(append(known, o.name), o.aliases...)
	}
	return usage("unknown option%s%s (help %s lists the options)",
		quoteIfHarmless(w.spelling), didYouMean("--", w.name, known), cmp.Or(p.Name, Name(defaultVariant)))
}

// readTopic turns both "help COMMAND" and "COMMAND --help" into a request for
// help, and drops the command's own options and arguments unchecked.
func (p *parser) readTopic() (err error) {
	switch {
	case p.Name != Help:
		p.Topic = p.Name
	case len(p.args) > 0:
		p.Topic, err = commandName(p.args[0])
	case p.has("help"):
		p.Topic = Help
	}
	p.Name, p.args = Help, nil
	p.given = slices.DeleteFunc(p.given, func(g given) bool { return !isCommon(g.name) })
	return err
}

// fill checks the options and arguments against the command's row.
func (p *parser) fill(s spec) error {
	name, topic := p.Name, p.Topic
	p.Request = s.defaults
	p.Name, p.Topic = name, topic
	if err := p.chooseVariant(s); err != nil {
		return err
	}
	for _, g := range p.given {
		if err := p.apply(s, g); err != nil {
			return err
		}
	}
	if err := p.checkRules(); err != nil {
		return err
	}
	if s.read != nil {
		if err := s.read(p); err != nil {
			return err
		}
	}
	if len(p.args) > 0 {
		return p.unexpectedWord(s)
	}
	for _, code := range []*string{&p.As, &p.Code, &p.Room, &p.Class} { // they are ASCII on any keyboard
		*code = typed.Fold(*code)
	}
	return nil
}

func (p *parser) apply(s spec, g given) error {
	o, ok := s.option(g.name)
	switch {
	case !ok:
		return usage("%s has no option --%s (help %s lists the options)", p.Name, g.typed, p.Name)
	case !o.suits(p.Rules.Variant):
		return usage("--%s is an option of %s, not of %s: %s",
			g.typed, firstVariant(o.only.colors).Title(), p.Rules.Variant.Title(), o.only.advice)
	}
	if err := o.set(&p.Request, g.value); err != nil {
		return usage("--%s %v", g.typed, err)
	}
	return nil
}

func (p *parser) unexpectedWord(s spec) error {
	extra, advice := p.args[0], ""
	if _, ok := s.option(fold(extra)); ok {
		advice = "; did you mean --" + fold(extra) + "?"
	}
	return usage("unexpected word%s%s (usage: %s)", quoteIfHarmless(extra), advice, s.synopsis())
}

func (p *parser) has(name string) bool {
	return slices.ContainsFunc(p.given, func(g given) bool { return g.name == name })
}

// next takes the next argument, or "" if none is left.
func (p *parser) next() string {
	if len(p.args) == 0 {
		return ""
	}
	arg := p.args[0]
	p.args = p.args[1:]
	return arg
}

// need takes an argument that must be there.
func (p *parser) need(field *string, what string) error {
	*field = p.next()
	if *field == "" {
		return usage("%s needs %s", p.Name, what)
	}
	return nil
}
