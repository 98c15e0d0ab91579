package names_test

import (
	"strings"
	"testing"

	"codebreaker/internal/names"
	"codebreaker/internal/textfile"
)

func parse(text string) (names.Blocklist, error) {
	var lines []textfile.Line
	for i, line := range strings.Split(text, "\n") {
		lines = append(lines, textfile.Line{Number: i + 1, Text: line})
	}
	return names.ParseBlocklist(lines)
}

func TestBlockedWords(t *testing.T) {
	for _, c := range []struct{ entries, blocked, allowed string }{
		{"Villain", "villain,VILLAIN,xxViLLainxx,v-i-l-l-a-i-n,v i.l_l a i n,víllàîn,v1lla1n,viIIain,VlLLAlN,ѵіllаіn,ｖｉｌｌａｉｎ," +
			"𝐯𝐢𝐥𝐥𝐚𝐢𝐧,vil\u200dlain,vil\u3164lain,v!ll@in,ᴠɪʟʟᴀɪɴ,ⓥⓘⓛⓛⓐⓘⓝ,🆅🅸🅻🅻🅰🅸🅽,VΙLLΑΙΝ,viłłain,guest-villain", "villa,vililan,viiiain,"},
		{"damn", "DAMN,darnn,d4mn", "darn,dam"},
		{"corn", "C0RN,cørn,Cornelia", "comet"},
		{"twit", "tvvit,t-wit", "guest-wit"},
		{"ass", "a55,@$$,aß", "room 455"},
		{"1488", "x1488,14-88", "148"},
		{"a$$", "A$$", "anna"},
		{"bad word # and why\n*rude*", "badword,Bad_Word,rudely", "bad,why"},
		{"дурак\nÄrger\nバカ\n🖕", "ДУРАК,дypaк,ARGER,ﾊﾞｶ,hi🖕", "дура,ハカ"},
		{"=ass", "ass,ASS,big_ass,BigAss,ass99,a.s.s,guest-ass,àss", "class,Cassie,assign,clàss,BASS"},
		{`"=ass"`, "big_ass", "Cassie"},
		{"'=ass\n“=rude”,\n\"# note\"\n\"\"", "big_ass,so rude", "Cassie,prudence,note"},
		{"ass\n\"!class\"\nbad\u00a0# why", "ass,bad", "class"},
		{"ass\n!class\n!Cassie", "ass,class-ass,glass", "Class 7,CASSIE99,subclass"},
		{"# nothing\n!ass", "", "ass"},
	} {
		list, err := parse(c.entries)
		if err != nil {
			t.Fatal(err)
		}
		for name := range strings.SplitSeq(c.blocked, ",") {
			if name != "" && !list.Holds(name) {
				t.Errorf("%q lets %q through", c.entries, name)
			}
		}
		for name := range strings.SplitSeq(c.allowed, ",") {
			if list.Holds(name) {
				t.Errorf("%q blocks %q", c.entries, name)
			}
		}
	}
}

func TestALineThatIsNoWordIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"one, two": "a list", "one\ttwo": "a list", "#NAME?": "formula", "-----": "no word", "=": "no word", "\xc4rger": "UTF-8", strings.Repeat("long ", 60): "longer",
	} {
		if _, err := parse("fine\n" + line); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}
