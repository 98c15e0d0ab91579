package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"codebreaker/game"
)

// Settings are a player's saved options. Zero fields are not set.
type Settings struct {
	Plain   bool
	ASCII   bool
	NoColor bool
	Theme   string
	Zone    string                      // the IANA name of the zone in which the player gives deadlines
	Home    map[game.Variant]game.Rules // the home screen's, where not the default; shared, so not to be changed
}

// settingsColumn is a JSON object that leaves out whatever is not set. A
// variant's rules stand under its name.
type settingsColumn Settings

func (c settingsColumn) MarshalJSON() ([]byte, error) {
	var members []string
	for _, flag := range []struct {
		name string
		set  bool
	}{{"plain", c.Plain}, {"ascii", c.ASCII}, {"no_color", c.NoColor}} {
		if flag.set {
			members = append(members, `"`+flag.name+`":true`)
		}
	}
	if c.Theme != "" {
		members = append(members, `"theme":`+strconv.Quote(c.Theme))
	}
	if c.Zone != "" {
		members = append(members, `"zone":`+strconv.Quote(c.Zone))
	}
	for _, variant := range game.Variants() {
		if rules, set := c.Home[variant]; set {
			members = append(members, fmt.Sprintf("%q:%q", variant, rulesColumn(rules)))
		}
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func (c settingsColumn) Value() (driver.Value, error) {
	text, err := c.MarshalJSON()
	return string(text), err
}

// UnmarshalJSON is for an import, which must not drop a setting unseen.
func (c *settingsColumn) UnmarshalJSON(text []byte) error {
	unknown, err := c.decode(text)
	if err == nil && len(unknown) > 0 {
		err = fmt.Errorf("unknown field %.40q", slices.Min(slices.Collect(maps.Keys(unknown))))
	}
	return err
}

// Scan passes over settings that a newer node wrote during a rolling upgrade.
func (c *settingsColumn) Scan(source any) error {
	text, err := column[string](source)
	if err == nil {
		_, err = c.decode([]byte(text))
	}
	return err
}

func (c *settingsColumn) decode(text []byte) (unknown record, err error) {
	*c = settingsColumn{}
	var r record
	err = json.Unmarshal(text, &r)
	take := func(name string, target any) bool {
		set := err == nil && r[name] != nil
		if set {
			err = json.Unmarshal(r[name], target)
			delete(r, name)
		}
		return set
	}
	take("plain", &c.Plain)
	take("ascii", &c.ASCII)
	take("no_color", &c.NoColor)
	take("theme", &c.Theme)
	take("zone", &c.Zone)
	for _, variant := range game.Variants() {
		var rules rulesColumn
		if take(string(variant), &rules) && rules.Variant != "" {
			if c.Home == nil {
				c.Home = map[game.Variant]game.Rules{}
			}
			c.Home[variant] = game.Rules(rules)
		}
	}
	return r, err
}
