// Package shortcache has the toolkit forget discarded widgets after 20 seconds, and not a minute. Each
// change of look discards a window's worth of them. The toolkit sweeps up to 10 seconds after it paints,
// so a much shorter time would take widgets that are on screen.
//
// The toolkit reads the setting as it is initialised. Go initialises ready packages in the order of their
// paths, so this one, which needs only "os", comes before "log", which the toolkit has to wait for.
package shortcache

import "os"

func init() {
	if os.Getenv("FYNE_CACHE") == "" {
		_ = os.Setenv("FYNE_CACHE", "20s") // the name is valid, and the default would do
	}
}
