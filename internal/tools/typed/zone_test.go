package typed

import "testing"

func TestAZoneIsReadAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"Europe/Paris": "Europe/Paris", "europe/paris": "Europe/Paris", "america/new york": "America/New_York",
		"utc": "UTC", "America/Port-au-Prince": "America/Port-au-Prince",
		"Local": "", "local": "", "localtime": "", "posix/Europe/Paris": "", "Paris": "", "": "",
	} {
		if zone, err := ParseZone(text); ZoneName(zone) != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %v, %v; want %q", text, ZoneName(zone), err, want)
		}
	}
}
