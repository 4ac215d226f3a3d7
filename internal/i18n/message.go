package i18n

import "errors"

// Message is a catalogue id with its arguments, not yet in any language.
type Message struct {
	ID   string
	Args []any
}

// M makes a Message. Arguments are as for Lang.T.
func M(id string, pairs ...any) Message { return Message{id, pairs} }

// Refusal is an error in what the user sent. Field names the setting at fault.
type Refusal struct {
	Field   string
	Message Message
}

// Refuse makes a Refusal.
func Refuse(field, id string, pairs ...any) error { return &Refusal{field, M(id, pairs...)} }

func (r *Refusal) Error() string { return English.Say(r.Message) }

// UnlessRefused is nil for a Refusal, and passes any other error on.
func UnlessRefused(err error) error {
	if _, refused := errors.AsType[*Refusal](err); refused {
		return nil
	}
	return err
}

// Clip cuts a user's text short at a number of characters, and marks the cut.
func Clip(text string, characters int) string {
	for i := range text {
		if characters--; characters < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
