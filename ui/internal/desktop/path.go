package desktop

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/likelihoodlab/likelihoodlab/ui/internal/i18n"
)

const onWindows = runtime.GOOS == "windows"

var (
	// address matches one with a scheme, of two letters or more so that it is not a drive.
	address         = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]+://`)
	windowsVariable = regexp.MustCompile(`^%\w+%`)
	drivePath       = regexp.MustCompile(`^/[A-Za-z]:`)
)

// Resolve returns the path that typed or pasted text means. A relative one starts from a folder.
// It takes quotes, ~, %VARIABLE% on Windows, file:// and smb:// addresses, and \\server\share.
func Resolve(typed, folder string) (string, error) {
	path := unquoted(typed)
	if address.MatchString(path) {
		var err error
		path, err = fromAddress(path)
		if err != nil {
			return "", err
		}
	}
	home, _ := os.UserHomeDir() // without one, ~ stays as it is
	variable := windowsVariable.FindString(path)
	switch {
	case strings.ContainsAny(path, "\n\r\x00"):
		return "", i18n.NewError("disk.several_paths")
	case strings.HasPrefix(path, `\\`) && !onWindows:
		return mounted(strings.ReplaceAll(path[2:], `\`, "/"))
	case home != "" && strings.HasPrefix(filepath.ToSlash(path)+"/", "~/"):
		path = home + path[1:]
	case onWindows && os.Getenv(strings.Trim(variable, "%")) != "":
		path = os.Getenv(strings.Trim(variable, "%")) + path[len(variable):]
	case onWindows && path != "" && path == filepath.VolumeName(path):
		path += `\` // "D:" means the drive
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	return filepath.Join(folder, path), nil
}

// unquoted removes what copying puts around a path: space, quotes, and Windows' marks of direction.
func unquoted(typed string) string {
	path := strings.Trim(typed, " \t\r\n\u202a\u202c")
	for _, quote := range []string{`"`, `'`} {
		if len(path) >= 2 && strings.HasPrefix(path, quote) && strings.HasSuffix(path, quote) {
			return path[1 : len(path)-1]
		}
	}
	return path
}

// fromAddress returns the path in an address, with \\server\share for one on another computer.
func fromAddress(typed string) (string, error) {
	scheme, rest, _ := strings.Cut(typed, "://")
	if !strings.EqualFold(scheme, "file") && !strings.EqualFold(scheme, "smb") {
		return "", i18n.NewError("disk.web_address")
	}
	if decoded, err := url.PathUnescape(rest); err == nil { // or else the percent sign is part of a name
		rest = decoded
	}
	server, path, _ := strings.Cut(rest, "/")
	server, path = server[strings.LastIndex(server, "@")+1:], "/"+path
	switch {
	case server != "" && server != "localhost":
		return `\\` + server + path, nil
	case onWindows && drivePath.MatchString(path):
		return path[1:], nil
	}
	return path, nil
}

// mounted finds "server/share/…" where macOS or GNOME puts a shared folder that the user has connected to.
func mounted(shared string) (string, error) {
	server, rest, _ := strings.Cut(shared, "/")
	share, rest, _ := strings.Cut(rest, "/")
	mounts := []string{filepath.Join("/Volumes", share)}
	gnome := filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "gvfs")
	entries, _ := os.ReadDir(gnome) // other desktops lack it
	for _, entry := range entries {
		name, _ := url.PathUnescape(entry.Name())
		if strings.Contains(strings.ToLower(name)+",", strings.ToLower("server="+server+",share="+share+",")) {
			mounts = append(mounts, filepath.Join(gnome, entry.Name()))
		}
	}
	for _, mount := range mounts {
		if _, err := os.Stat(mount); err == nil && share != "" {
			return filepath.Join(mount, rest), nil
		}
	}
	return "", i18n.NewError("disk.not_connected", "share", "smb://"+server+"/"+share)
}
