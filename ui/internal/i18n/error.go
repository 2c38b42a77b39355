package i18n

import "errors"

// Error is a failure that can be told to the user in any language.
type Error struct {
	Key  string
	Args []any // as for [Language.Say]
}

// NewError returns an error that reads as the message with the given key.
func NewError(key string, args ...any) error {
	return &Error{Key: key, Args: args}
}

func (e *Error) Error() string { return English.Say(e.Key, e.Args...) }

// Unwrap returns the errors among the arguments.
func (e *Error) Unwrap() []error {
	var causes []error
	for _, arg := range e.Args {
		if err, ok := arg.(error); ok {
			causes = append(causes, err)
		}
	}
	return causes
}

// Explain returns the error's text in the language, where it has one.
func (l Language) Explain(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return l.Say(e.Key, e.Args...)
	}
	return err.Error()
}
