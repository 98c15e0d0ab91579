package tui_test

import (
	"strings"
	"testing"
	"time"

	"codebreaker/internal/testing/apptest"
)

const ctrlS = "\x13"

func TestATermInTheFullScreen(t *testing.T) {
	server, clock := serveAt(t, noon)
	teacher := server.Player("teacher").Terminal("", usual)
	press(teacher, "rln9b Maths\r", "Your time zone")
	press(teacher, "Paris\r", "not a time zone")
	press(teacher, "Europe/Paris\r", "Add pupils")
	press(teacher, "Name\tID\r\nZoë Müller\t007\r\nBen Okri\t007"+ctrlS, "nobody was added", "ine 3")
	press(teacher, "\x7f8"+ctrlS, "Added 2 pupils.")
	code := find(teacher, `Zoë Müller \(007\) (\S+)`)[0]
	press(teacher, esc, "2 pupils", "Europe/Paris", "New sign-in codes")

	press(teacher, "w"+down+"12"+up+up+up+"2"+down+strings.Repeat(left, 7)+"\r", "When is it due?")
	press(teacher, "2030-03-31 2:30\r", "as the clocks go forward")
	press(teacher, "2030-03-20 15:00\rWeek 1\r", "Due Wed 2030-03-20 15:00 CET")
	homework := roomCode(teacher)

	zoe := server.Guest("anyone").Terminal("home --as "+code, smallest)
	expect(zoe, "▸ 1 Week 1", "due Mar 20")
	press(zoe, "\r", "Zoë Müller")
	press(zoe, "\r111111111111\r111111111112\rq\r", "Press Enter for round 2.")
	press(teacher, esc+"s", "Zoë Müller stuck · Week 1 · did not solve round 1", "Ben Okri not started")
	press(teacher, "\r", "Round 1: quit, code", "does not fit row 1")
	press(teacher, esc+esc+end+"\r", "join "+homework)
	press(teacher, "m"+end+"ay", "Zoë Müller starts afresh")
	expect(zoe, "a fresh start")
	press(teacher, "o008\r2030-03-25\r", "due for Ben Okri on Mon 2030-03-25 23:59 CET")

	press(zoe, esc, "Week 1")
	press(teacher, esc+esc+"l\r", "Press Enter to start round 1.")
	menu := server.Guest("anyone").Output("menu --as " + code)
	apptest.WantContains(t, menu, "\n1. Join the lesson", "\n2. Homework Week 1, due Wed 2030-03-20 15:00 CET")
	clock.Advance(3 * time.Second)
	expect(zoe, "Join the lesson")
	press(teacher, "mzy", "is erased")
	press(teacher, "g", "Week 1 Mean", "Ben Okri - 0.0")
	press(teacher, "f", "grades --for moodle")

	press(teacher, esc+esc+"m"+down+"uBen Okri-Smith\r", "Ben Okri-Smith")
	press(teacher, "xy", "Removed Ben Okri-Smith.")
	press(teacher, "cy", "Zoë Müller (007)")
	expectRestored(t, zoe, 1, "no longer works")
	server.Player("colleague").Output("name colleague")
	press(teacher, esc+esc+"tacolleague\r", "colleague now teaches")
	press(teacher, esc+"z", "with 1 pupil, 1 room")
	press(teacher, "y", "The class is erased.")
}

func TestPupilsCodesArePrintedOnRequest(t *testing.T) {
	teacher := serve(t).Player("teacher").Terminal("", smallest)
	press(teacher, "rln9b\r\rAnn Lee\r"+esc, "Add these pupils")
	press(teacher, "y", "Added 1 pupil.")
	teacher.Send("q")
	expectRestored(t, teacher, 0, "Ann Lee", "home --as")
}

func TestACodeReplacedElsewhereIsNoLongerOffered(t *testing.T) {
	player := serve(t).Player("teacher")
	teacher := player.Terminal("", usual)
	press(teacher, "rln9b\r\rAnn Lee\rBen Okri"+ctrlS, "Added 2 pupils.")
	press(teacher, esc, "New sign-in codes", "2 codes")
	class := strings.Fields(player.Output("classes"))[4] // after the headings
	player.Output("class " + class + " code Ann Lee")
	press(teacher, "g", "Ann Lee")
	press(teacher, esc, "1 code")
	press(teacher, "c", "Ben Okri")
}

func TestTwinsKeepTheirIDsWhereTheirNameIsCut(t *testing.T) {
	teacher := serve(t).Player("teacher").Terminal("", smallest)
	press(teacher, "rln9b\r\r", "Add pupils")
	press(teacher, "Name\tID\r\nMaximiliana Featherstonehaugh\t071\r\nMaximiliana Featherstonehaugh\t072"+ctrlS, "Added 2 pupils.")
	press(teacher, esc+"w\rWeek 1\r", "not joined", "… (071)", "… (072)")
	press(teacher, esc+"g", "Gradebook", "… (071)", "… (072)")
}

func TestTwinsAreToldApartAndAPupilSeesTheirName(t *testing.T) {
	server := serve(t)
	teacher := server.Player("teacher").Terminal("", usual)
	press(teacher, "rln9b\r\r", "Add pupils")
	press(teacher, "Name\tID\r\nSam Lee\t01\r\nSam Lee\t02\r\nAda King\t03"+ctrlS, "Added 3 pupils.")
	code, twin := find(teacher, `Ada King \(03\) (\S+)`)[0], find(teacher, `Sam Lee \(02\) (\S+)`)[0]
	press(teacher, esc+"w\rWeek 1\r", "0 not started 3 not joined", "Sam Lee (01)", "Sam Lee (02)", "Ada King")
	sam := server.Guest("anyone").Terminal("join "+roomCode(teacher)+" --as "+twin, usual)
	expect(sam, "You play as Sam Lee.")
	expect(teacher, "1 not started 2 not joined")
	find(teacher, `Sam Lee \(02\) \S+ 0/10 0 11.00 (not started)\s+Sam Lee \(01\) \S+ 0/10 0 - not joined\s+Ada King`)
	press(teacher, "m", "Sam Lee (02) not started")
	press(teacher, esc, "2 not joined")
	press(teacher, esc+"s", "Sam Lee (01) not started", "Sam Lee (02) not started", "Ada King not started")
	press(teacher, esc+"g", "Sam Lee (01) - 0.0", "Sam Lee (02) - 0.0", "Ada King - 0.0")

	ada := server.Guest("anyone").Terminal("home --as "+code, usual)
	expect(ada, "You are Ada King")
	press(ada, "a", "You are Ada King", "Outside your class, others see you as player")
	press(teacher, esc+"m"+end+"uAda Byron\r", "Ada Byron")
	press(ada, esc+"s", "Stats · Ada Byron")
	press(ada, esc+"z", "Puzzles Ada Byron") // the corner of every page
}
