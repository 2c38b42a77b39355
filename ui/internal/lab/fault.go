package lab

import (
	"fmt"
	"runtime/debug"
)

// Fault is a panic that was contained.
type Fault struct {
	Value any
	Stack []byte
}

func (f *Fault) Error() string { return fmt.Sprintf("panic: %v\n\n%s", f.Value, f.Stack) }

// Contain runs f, and returns its panic if it has one.
func Contain(f func()) (fault *Fault) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Fault:
			fault = value
		default:
			fault = &Fault{Value: value, Stack: debug.Stack()}
		}
	}()
	f()
	return nil
}
