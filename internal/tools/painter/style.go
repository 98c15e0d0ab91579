package painter

import (
	"strconv"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// style is how text is written. The zero value is the default.
type style struct {
	attributes             uint16 // bit n stands for SGR n, from 1 (bold) to 9 (struck out)
	foreground, background color
}

// color has its kind in the top byte and an index or RGB value below it.
// Zero is the terminal's default.
type color uint32

const (
	basicColor color = (iota + 1) << 24
	indexedColor
	rgbColor
	colorValue color = 1<<24 - 1
)

// attributesOff gives the attributes that each of SGR 22 to 29 ends.
var attributesOff = [...]uint16{1<<1 | 1<<2, 1 << 3, 1 << 4, 1<<5 | 1<<6, 0, 1 << 7, 1 << 8, 1 << 9}

// apply follows the parameters of one SGR sequence, such as "1;38;5;208".
func (p *style) apply(parameters string) {
	r := parameterReader{rest: parameters}
	for !r.done {
		switch code := r.next(); {
		case code == 0:
			*p = style{}
		case code == 4 && r.joined && r.next() == 0: // 4:0 ends an underline, 4:3 is a curly one
			p.attributes &^= 1 << 4
		case code <= 9:
			p.attributes |= 1 << code
		case code >= 22 && code <= 29:
			p.attributes &^= attributesOff[code-22]
		case code >= 30 && code <= 39:
			p.foreground = r.color(code - 30)
		case code >= 40 && code <= 49:
			p.background = r.color(code - 40)
		case code == 58:
			r.color(8) // the underline's color, which few terminals have
		case code >= 90 && code <= 97:
			p.foreground = basicColor | (code - 90 + 8)
		case code >= 100 && code <= 107:
			p.background = basicColor | (code - 100 + 8)
		}
	}
}

type parameterReader struct {
	rest   string
	joined bool // a colon followed the last parameter
	done   bool
}

func (r *parameterReader) next() (value color) {
	for index := range len(r.rest) {
		b := r.rest[index]
		if b == ';' || b == ':' {
			r.rest, r.joined = r.rest[index+1:], b == ':'
			return value
		}
		value = min(value*10+color(b-'0'), 255)
	}
	*r = parameterReader{done: true}
	return value
}

// color reads the color whose SGR code ends in digit.
func (r *parameterReader) color(digit color) color {
	if digit < 8 {
		return basicColor | digit
	}
	if digit == 8 {
		switch r.next() {
		case 5:
			return indexedColor | r.next()
		case 2:
			rgb := r.next()<<16 | r.next()<<8 | r.next()
			if r.joined { // the form with colons starts with a color space
				rgb = (rgb<<8 | r.next()) & colorValue
			}
			return rgbColor | rgb
		}
	}
	return 0
}

// within returns the nearest style that the profile can show.
func (p style) within(profile colorprofile.Profile) style {
	switch {
	case profile <= colorprofile.NoTTY:
		return style{}
	case profile == colorprofile.ASCII:
		return style{attributes: p.attributes}
	}
	return style{p.attributes, p.foreground.within(profile), p.background.within(profile)}
}

func (i color) within(profile colorprofile.Profile) color {
	switch {
	case i >= rgbColor && profile < colorprofile.TrueColor:
		rgb := ansi.RGBColor{R: uint8(i >> 16), G: uint8(i >> 8), B: uint8(i)}
		// The profile caches this search for the nearest color.
		index, _ := colorprofile.ANSI256.Convert(rgb).(ansi.IndexedColor)
		return (indexedColor | color(index)).within(profile)
	case i >= indexedColor && profile < colorprofile.ANSI256:
		return basicColor | color(ansi.Convert16(ansi.IndexedColor(i)))
	}
	return i
}

// appendChange appends the SGR sequence that turns style p into next.
func (p style) appendChange(out []byte, next style) []byte {
	if p == next {
		return out
	}
	if next == (style{}) {
		return append(out, ansi.ResetStyle...)
	}
	out = append(out, "\x1b["...)
	if p.attributes&^next.attributes != 0 {
		out, p = append(out, "0;"...), style{}
	}
	for code := color(1); code <= 9; code++ {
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

// appendTo appends the color's parameters: base is 30 for text and 40 behind it.
func (i color) appendTo(out []byte, base color) []byte {
	switch value := i & colorValue; {
	case i >= rgbColor:
		return appendParameters(out, base+8, 2, value>>16, value>>8&255, value&255)
	case i >= indexedColor:
		return appendParameters(out, base+8, 5, value)
	case i == 0:
		return appendParameters(out, base+9)
	case value < 8:
		return appendParameters(out, base+value)
	default:
		return appendParameters(out, base+60+value-8)
	}
}

func appendParameters(out []byte, parameters ...color) []byte {
	for _, parameter := range parameters {
		out = append(strconv.AppendInt(out, int64(parameter), 10), ';')
	}
	return out
}
