package names_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"codebreaker/internal/rules/names"
	"codebreaker/internal/tools/textfile"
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
		{"anal", "a-n-a-l,A N A L,an al,An-Al,a.n.a.ly,xa-n-a-lx,aaanaaal", "Ana Lopez,ana_lopez,Ana-Lucia,Ana L,Ana L.,Dana L,Juan Alvarez,Dan Ali,Juan A. Lopez,Annalise"},
		{"=ass", "a55,4ss,asssss,aaaass,@ss", "Sprint 45s,Lap 4.5s,Anna S. Smith,as,Bassss"},
		{"crap\nboner", "craaaap,CRAAaAP,cccrrraaappp,cr444p,crááááp,c-r-a-a-a-p,crаaаp", "Bonner,carp"},
		{"=88\n傻逼\nbad word", "88,我是傻 逼啊,xbad wordy", "888"},
		{"piç\nsıkı\nscheiße\nμαλάκας", "PİÇ,SIKI,SCHEISSE,ΜΑΛΑΚΑΣ", "pin"},
		{"1. one\n2) =two\n(3) three\n4.four\n5.\tfive\n6 - six\na) seven\n14.88", "one,two,three,four,five,six,seven,1488", "twofold,88"},
		{"- =ass\n* rude\n• !prude\n•\tvile\n– mean\n«foul»\n`grim`\n＝bad\n**evil**", "ass,rude,vile,mean,foul,grim,bad,evil", "class,prude,badge"},
		{"1 one\n2 two\n7 sins", "one,two,7 sins", "sins"},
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
		"one, two": "a list", "one\ttwo": "a list", "#NAME?": "formula",
		"一，二": "a list", "一、二": "a list", "one|two": "a list", `"one","two"`: "a list", "one/two": "plain word",
		`\bone\b`: "plain word", "^one$": "plain word", "Words:": "plain word", "one (rude)": "plain word", "-=one": "plain word",
		"-----": "no word", "=": "no word", "\xc4rger": "UTF-8", strings.Repeat("long ", 60): "longer",
	} {
		if _, err := parse("fine\n" + line); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestALongListIsHeldInProportionToItsSize(t *testing.T) {
	var text strings.Builder
	word := func(i int) string { return fmt.Sprintf("w%d%s", i, strings.Repeat("xy", 90)) }
	for i := range 5000 {
		fmt.Fprintln(&text, word(i))
	}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	list, err := parse(text.String())
	runtime.GC()
	runtime.ReadMemStats(&after)
	if err != nil || list.Len() != 5000 || !list.Holds(word(4321)) || list.Holds(word(5000)) {
		t.Fatalf("got %d entries and %v", list.Len(), err)
	}
	if held := int64(after.HeapAlloc) - int64(before.HeapAlloc); held > 4*int64(text.Len()) {
		t.Errorf("a list of %d bytes holds %d", text.Len(), held)
	}
}

func TestASearchWithTooManyReadingsEndsInARefusal(t *testing.T) {
	var text strings.Builder
	for i := range 1 << 13 { // a 1 may be an i or an l
		fmt.Fprintln(&text, strings.NewReplacer("0", "i", "1", "l").Replace(fmt.Sprintf("%013bx", i)))
	}
	list, err := parse(text.String())
	if err != nil || !list.Holds(strings.Repeat("1", 60)) || list.Holds("Lillian Hill 111") {
		t.Errorf("the endless name must be refused and the honest one allowed; error: %v", err)
	}
}
