package line

import (
	"testing"

	"codebreaker/game"
)

func TestEveryVariantHasAScript(t *testing.T) {
	for _, variant := range game.Variants() {
		if s := scripts[variant]; s.prompt == nil || s.reply == nil || s.invalid == nil || s.end == nil {
			t.Errorf("%s needs an entry with a prompt, reply, invalid and end in scripts, in internal/frontends/line/variants.go", variant)
		}
	}
}
