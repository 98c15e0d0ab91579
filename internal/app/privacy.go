package app

import (
	"fmt"

	"codebreaker/internal/state/store"
)

// checkAccess refuses a --public that says the opposite of the other settings.
func (f *serveFlags) checkAccess(publicGiven bool) error {
	switch private := f.files.isPrivate(); {
	case f.public && private:
		return usageError("--public cannot go with --allow-keys or --password-file, which make the server private")
	case publicGiven && !f.public && !private:
		return usageError("--public=false (CODEBREAKER_PUBLIC) does not make the server private; " +
			"set --allow-keys or --password-file, or leave it out for an open server")
	}
	return nil
}

// rememberPrivacy notes in the store that the server is private, and refuses to
// open a store that was. If the settings are lost, the server stops and does not let everyone in.
func (f *serveFlags) rememberPrivacy(database *store.Store) error {
	private, refused := f.files.isPrivate(), false
	err := database.Write(func(tx *store.Tx) error {
		wasPrivate := tx.IsPrivate()
		refused = wasPrivate && !private && !f.public
		if private || wasPrivate && f.public {
			tx.SetPrivate(private)
		}
		return nil
	})
	switch {
	case err != nil:
		return fmt.Errorf("cannot note in the store whether it is private: %w", err)
	case refused:
		return usageError("this store belongs to a private server, but neither --allow-keys nor --password-file " +
			"is set; set one again, or give --public (CODEBREAKER_PUBLIC=true) to open it to everyone")
	}
	return nil
}

// access says who gets in, for the start-up lines.
func (f *operatorFiles) access() string {
	switch {
	case !f.isPrivate():
		return "open to everyone"
	case f.password.path == "":
		return "private, by listed key"
	case f.allowed.path == "":
		return "private, by password"
	}
	return "private, by listed key or password"
}
