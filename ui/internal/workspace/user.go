package workspace

// User is how the workspace puts a question to the person at the window. Each method returns
// at once, and the answer comes later or, if the user cancels, never.
type User interface {
	Ask(Question)
	AskPath(Destination)
	// AskEncoding offers the encodings for text that is not valid.
	AskEncoding(cause error, chosen func(encoding string))
	// Preview shows a table that is being read.
	Preview(*Reader)
}

// Question is put with its answers, of which the last is the usual one, and with Cancel.
// Without answers it is a statement.
type Question struct {
	Title, Text string
	Answers     []Answer
}

// Answer is a button.
type Answer struct {
	Label string
	Do    func()
}

// Destination asks where to write a file. The user has agreed to replace a file that is there.
type Destination struct {
	Title string
	// Name is the one suggested. Extension starts with a dot.
	Name, Extension string
	Chosen          func(path string)
	// Check, if set, says what is wrong with the other answers in the dialog.
	Check func() error
	// First, if set, gives the first of several files that are named after the path.
	First func(path string) string
}
