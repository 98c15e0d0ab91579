package phrase

import "fmt"

// PupilsAdded sums up a roster. Of the known pupils, some are completed with an id or an email.
func PupilsAdded(added, known, completed int) string {
	text := "Added " + Plural(added, "pupil") + "."
	if known > 0 {
		text += fmt.Sprintf(" The class had %d of the roster already.", known)
	}
	if completed > 0 {
		text += fmt.Sprintf(" Updated the id or email of %d.", completed)
	}
	return text
}
