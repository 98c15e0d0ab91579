package app_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestAdminFindsNamesEverywhereAndLogsNone(t *testing.T) {
	s, admin := startWithAdmin(t)
	teacher := s.Player("zoe-teacher")
	class := regexp.MustCompile(`"class":"(\w+)"`).FindStringSubmatch(teacher.Output("class new --json --title 9b"))[1]
	teacher.Run("class "+class+" add", "Zoë Müller\nBen Okri\n")
	room := regexp.MustCompile(`"room":"(\w+)"`).FindStringSubmatch(teacher.Output("assignment --json"))[1]
	s.Player("ann").Run("join "+room+" --name ZOÉ 100%", "")

	found := admin.Output("admin find zoe --json")
	wantContains(t, found, `{"account":"zoe-teacher","name":"zoe-teacher","room":null,"class":null}`,
		`"name":"Zoë Müller","room":null,"class":"`+class, `{"account":"ann","name":"ZOÉ 100%","room":"`+room)
	if strings.Count(found, "\n") != 3 {
		t.Errorf("got:\n%s", found)
	}
	wantContains(t, admin.Output("admin find ben okri"), "Ben Okri", "class "+class)
	wantFailure(t, teacher.Run("admin find ben", ""), 1, "admin")
	if log := strings.ToLower(s.Log.String()); strings.Contains(log, "okri") || !strings.Contains(log, "command=find") {
		t.Errorf("the log:\n%s", log)
	}
}
