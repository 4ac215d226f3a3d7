package web

import (
	"net/http"

	"downhill/internal/i18n"
)

const languageCookie = "lang"

// languageOf follows the link, then the reader's last choice, then the browser.
func languageOf(r *http.Request) *i18n.Lang {
	if lang := i18n.ByCode(r.URL.Query().Get("lang")); lang != nil {
		return lang
	}
	if lang := i18n.ByCode(cookieOf(r, languageCookie)); lang != nil {
		return lang
	}
	return i18n.Accepted(r.Header.Get("Accept-Language"))
}

// rememberLanguage keeps the language of a page that was opened with lang, for a year.
func rememberLanguage(w http.ResponseWriter, r *http.Request) {
	if lang := i18n.ByCode(r.URL.Query().Get("lang")); lang != nil {
		http.SetCookie(w, &http.Cookie{
			Name: languageCookie, Value: lang.Code, Path: "/", MaxAge: 365 * 24 * 3600, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
	}
}
