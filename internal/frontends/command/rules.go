package command

import (
	"regexp"
	"slices"
	"strings"

	"codebreaker/game"
)

var defaultVariant = game.Variants()[0]

var ruleOptions = []option{
	{
		name: "pegs", aliases: []string{"marbles"}, value: "N", most: game.MaxLength,
		help: "length of the code, 1-12 (default 4)",
		only: &colorGames,
	},
	{
		name: "colors", aliases: []string{"colours"}, value: "N", least: game.MinColors, most: game.MaxColors,
		help: "number of colors, 2-15 (default 6)",
		only: &colorGames,
	},
	{name: "no-repeats", help: "no color twice, in the code or in a guess", only: &colorGames},
	{
		name: "digits", value: "N", most: game.MaxLength,
		help: "length of a Master Mild code, 1-12 (default 4)",
		only: &digitGames,
	},
	{
		name: "guesses", aliases: []string{"tries"}, value: "N", most: game.MaxLimit,
		help: "guesses allowed, 1-99 (default 10)",
	},
}

// secretOption only holds the text. It is read once all the rules are known.
var secretOption = option{name: "secret", value: "CODE", greedy: true, help: "a code of your own"}

// gameKind is the variants that have an option.
type gameKind struct {
	colors bool
	advice string // for someone who gives the option to another variant
}

var (
	colorGames = gameKind{colors: true, advice: "the length is --digits and the digits are always 0 to 9"}
	digitGames = gameKind{advice: "use --pegs, or name the game: " + string(firstVariant(false))}
)

func firstVariant(colors bool) game.Variant {
	variants := game.Variants()
	return variants[slices.IndexFunc(variants, func(v game.Variant) bool { return v.Traits().Colors == colors })]
}

func (o option) suits(variant game.Variant) bool {
	return o.only == nil || o.only.colors == variant.Traits().Colors
}

// impliedCommand is the game that the rule options ask for, or else home.
func (p *parser) impliedCommand() Name {
	name := Home
	for _, o := range ruleOptions {
		switch {
		case !p.has(o.name):
		case !o.suits(defaultVariant):
			return Name(firstVariant(o.only.colors))
		default:
			name = Name(defaultVariant)
		}
	}
	return name
}

// chooseVariant starts the rules from the defaults of the command's game.
func (p *parser) chooseVariant(s spec) error {
	variant := s.variant
	switch {
	case s.anyVariant && (len(p.args) == 0 || strings.Trim(fold(p.args[0]), "0123456789") == ""):
	case s.takesVariant && len(p.args) > 0 && !strings.Contains(fold(p.args[0]), "="):
		text := p.next()
		name, _ := commandName(text)
		if !name.IsGame() {
			return usage("unknown game%s%s (the games are %s)",
				quoteIfHarmless(text), didYouMean("", fold(text), commandWords(Name.IsGame)),
				listVariants("and", func(v game.Variant) string { return string(v) }))
		}
		variant = game.Variant(name)
	case s.takesVariant:
		variant = defaultVariant
	case p.Name == Settings:
		variant = commands[p.impliedCommand()].variant
	}
	if variant != "" {
		p.Rules, p.exampleRow = game.Default(variant), commands[Name(variant)].exampleRow
	}
	return nil
}

// listVariants writes "a, b and c".
func listVariants(conjunction string, write func(game.Variant) string) string {
	var items []string
	for _, variant := range game.Variants() {
		items = append(items, write(variant))
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// partOfSecret matches the places where package game's errors repeat their input.
var partOfSecret = regexp.MustCompile(`^(".*"|color .) is `)

// checkRules checks the rules as a whole, and reads the secret under them.
func (p *parser) checkRules() error {
	if p.Rules.Variant == "" {
		return nil
	}
	p.RulesGiven = p.impliedCommand() != Home
	if err := p.Rules.Validate(); err != nil {
		return usage("impossible rules: %v", err)
	}
	if p.Secret == "" {
		return nil
	}
	if p.Random {
		return usage("--random and --secret cannot both be given")
	}
	var err error
	p.Secret, p.Fitted, err = p.Rules.ParseSecret(string(p.Secret))
	if err != nil {
		return usage("invalid --secret: %s", partOfSecret.ReplaceAllString(err.Error(), "one of its symbols is "))
	}
	return nil
}
