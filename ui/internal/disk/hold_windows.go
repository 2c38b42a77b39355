package disk

import "os"

// Windows removes no file that is open, so there is no need of a lock.

func hold(*os.File) (taken bool) { return false }

func removeUnlessHeld(path string) { _ = os.Remove(path) }
