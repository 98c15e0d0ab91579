package dialogue

import "codebreaker/internal/frontends/command"

// notePlace tells the door where the player is; see command.ParsePlace. The menu is "".
func (d *Dialogue) notePlace(place string) {
	if d.Placed != nil && place != d.place {
		d.place = place
		d.Placed(place)
	}
}

// goBack returns to where an earlier connection was. That may have been the last person's at the machine, so it
// enters no room that this player is not in.
func (d *Dialogue) goBack() error {
	if d.place = d.Back; d.Back == "" {
		return nil
	}
	request, err := command.ParsePlace(d.Back)
	if err != nil {
		return err
	}
	if request.Name == command.Join {
		seat, err := d.Session.Watch(request.Room)
		if err != nil {
			return err
		}
		returning := seat.Returning()
		seat.Close()
		if !returning {
			return nil
		}
	}
	return d.runInMenu(request)
}
