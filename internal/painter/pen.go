package painter

import (
	"strconv"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// pen is the style that text is written in. The zero value is the default.
type pen struct {
	attributes             uint16 // bit n stands for SGR n, from 1 (bold) to 9 (struck out)
	foreground, background ink
}

// ink is a color: a kind in the top byte and an index or RGB value below it.
// Zero is the terminal's default.
type ink uint32

const (
	basicInk ink = (iota + 1) << 24
	indexedInk
	rgbInk
	inkValue ink = 1<<24 - 1
)

// attributesOff gives the attributes that each of SGR 22 to 29 ends.
var attributesOff = [...]uint16{1<<1 | 1<<2, 1 << 3, 1 << 4, 1<<5 | 1<<6, 0, 1 << 7, 1 << 8, 1 << 9}

// apply follows the parameters of one SGR sequence, such as "1;38;5;208".
func (p *pen) apply(parameters string) {
	r := parameterReader{rest: parameters}
	for !r.done {
		switch code := r.next(); {
		case code == 0:
			*p = pen{}
		case code == 4 && r.joined && r.next() == 0: // 4:0 ends an underline, 4:3 is a curly one
			p.attributes &^= 1 << 4
		case code <= 9:
			p.attributes |= 1 << code
		case code >= 22 && code <= 29:
			p.attributes &^= attributesOff[code-22]
		case code >= 30 && code <= 39:
			p.foreground = r.ink(code - 30)
		case code >= 40 && code <= 49:
			p.background = r.ink(code - 40)
		case code == 58:
			r.ink(8) // the underline's color, which few terminals have
		case code >= 90 && code <= 97:
			p.foreground = basicInk | (code - 90 + 8)
		case code >= 100 && code <= 107:
			p.background = basicInk | (code - 100 + 8)
		}
	}
}

type parameterReader struct {
	rest   string
	joined bool // a colon followed the last parameter
	done   bool
}

func (r *parameterReader) next() (value ink) {
	for index := range len(r.rest) {
		b := r.rest[index]
		if b == ';' || b == ':' {
			r.rest, r.joined = r.rest[index+1:], b == ':'
			return value
		}
		value = min(value*10+ink(b-'0'), 255)
	}
	*r = parameterReader{done: true}
	return value
}

// ink reads the color whose SGR code ends in digit.
func (r *parameterReader) ink(digit ink) ink {
	if digit < 8 {
		return basicInk | digit
	}
	if digit == 8 {
		switch r.next() {
		case 5:
			return indexedInk | r.next()
		case 2:
			rgb := r.next()<<16 | r.next()<<8 | r.next()
			if r.joined { // the form with colons starts with a color space
				rgb = (rgb<<8 | r.next()) & inkValue
			}
			return rgbInk | rgb
		}
	}
	return 0
}

// within returns the nearest pen that the profile can show.
func (p pen) within(profile colorprofile.Profile) pen {
	switch {
	case profile <= colorprofile.NoTTY:
		return pen{}
	case profile == colorprofile.ASCII:
		return pen{attributes: p.attributes}
	}
	return pen{p.attributes, p.foreground.within(profile), p.background.within(profile)}
}

func (i ink) within(profile colorprofile.Profile) ink {
	switch {
	case i >= rgbInk && profile < colorprofile.TrueColor:
		rgb := ansi.RGBColor{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i)}
		// The profile caches this search for the nearest color.
		index, _ := colorprofile.ANSI256.Convert(rgb).(ansi.IndexedColor)
		return (indexedInk | ink(index)).within(profile)
	case i >= indexedInk && profile < colorprofile.ANSI256:
		return basicInk | ink(ansi.Convert16(ansi.IndexedColor(i)))
	}
	return i
}

// appendChange appends the SGR sequence that turns pen p into next.
func (p pen) appendChange(out []byte, next pen) []byte {
	if p == next {
		return out
	}
	if next == (pen{}) {
		return append(out, ansi.ResetStyle...)
	}
	out = append(out, "\x1b["...)
	if p.attributes&^next.attributes != 0 {
		out, p = append(out, "0;"...), pen{}
	}
	for code := ink(1); code <= 9; code++ {
		if (next.attributes&^p.attributes)>>code&1 == 1 {
			out = appendParameters(out, code)
		}
	}
	if next.foreground != p.foreground {
		out = next.foreground.appendTo(out, 30)
	}
	if next.background != p.background {
		out = next.background.appendTo(out, 40)
	}
	out[len(out)-1] = 'm'
	return out
}

// appendTo appends the ink's parameters: base is 30 for text and 40 behind it.
func (i ink) appendTo(out []byte, base ink) []byte {
	switch value := i & inkValue; {
	case i >= rgbInk:
		return appendParameters(out, base+8, 2, value>>16, value>>8&255, value&255)
	case i >= indexedInk:
		return appendParameters(out, base+8, 5, value)
	case i == 0:
		return appendParameters(out, base+9)
	case value < 8:
		return appendParameters(out, base+value)
	default:
		return appendParameters(out, base+60+value-8)
	}
}

func appendParameters(out []byte, parameters ...ink) []byte {
	for _, parameter := range parameters {
		out = append(strconv.AppendInt(out, int64(parameter), 10), ';')
	}
	return out
}
