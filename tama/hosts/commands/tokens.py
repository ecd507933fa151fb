"""Splitting a command line into words and operators, as bash, zsh, fish and PowerShell do."""

import re

MOST_PIECES = 20_000
OPERATORS = ("&&", "||", "|&", ";;", ";", "|", "&", "(", ")", "\n")
REDIRECTIONS = ("<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">")
_BARE = re.compile(r"[^ \t\r\n;&|()<>'\"\\$`@]+")
_QUOTED = re.compile(r'[^"\\$`]+')


class TooComplexError(Exception):
    """The line is beyond what is worth reading for a pet."""


class Token:
    """A word, an operator, a redirection or, with no `kind`, the end."""

    def __init__(self, kind: str, text: str = "") -> None:
        self.kind = kind
        self.text = text
        self.quoted = False
        self.runs: list[list[Token]] = []  # The command substitutions in a word.
        self.document = ""  # The here-document that a word after `<<` stands for.


def tokenize(text: str) -> list[Token]:
    return _Scanner(text.replace("\r\n", "\n")).tokens(inner=False)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.pieces = 0
        self.awaiting_documents: list[Token] = []
        self.here_quotes = [quote for quote in "'\"" if f"\n{quote}@" in text]  # PowerShell's

    def tokens(self, *, inner: bool) -> list[Token]:
        """All that is left or, if `inner`, up to the bracket that closes a substitution."""
        found: list[Token] = []
        depth = 0
        while self._more():
            if self._take(" ", "\t", "\r", "\\\n", "`\n"):
                continue
            if self._take("#"):
                self.at = self._find("\n")
            elif self.text.startswith(("<(", ">("), self.at):
                found.append(self._word())
            elif redirection := self._take(*REDIRECTIONS):
                found.append(Token("redirection", redirection))
            elif operator := self._take(*OPERATORS):
                depth += (operator == "(") - (operator == ")")
                if inner and depth < 0:
                    break
                if operator == "\n":
                    self._read_documents()
                found.append(Token("operator", operator))
            else:
                self._add_word(found)
        return found

    def _add_word(self, found: list[Token]) -> None:
        word = self._word()
        if word.text in ("1", "2", "*") and self.text.startswith((">", "<"), self.at):
            found.append(Token("redirection", word.text + self._take(*REDIRECTIONS)))
            return
        if found and found[-1].kind == "redirection" and found[-1].text in ("<<", "<<-"):
            self.awaiting_documents.append(word)
        found.append(word)

    def _word(self) -> Token:
        word = Token("word")
        while self._more():
            if plain := _BARE.match(self.text, self.at):
                word.text, self.at = word.text + plain[0], plain.end()
            elif quote := self._take("'", "$'", '"', "@'\n", '@"\n'):
                word.quoted = True
                self._quotation(word, quote)
            elif self._take("<(", ">("):
                word.runs.append(self.tokens(inner=True))
            elif self.text[self.at] in "\\$`@":
                self._special(word)
            else:
                break
        return word

    def _quotation(self, word: Token, opening: str) -> None:
        if opening == '"':
            while self._more() and not self._take('"'):
                if plain := _QUOTED.match(self.text, self.at):
                    word.text, self.at = word.text + plain[0], plain.end()
                else:
                    self._special(word)
        elif opening[0] == "@" and opening[1] in self.here_quotes:
            word.text += self._until(f"\n{opening[1]}@")
        else:
            word.text += self._until(opening.strip("$@\n"))
            while opening == "$'" and word.text.endswith("\\") and self._more():
                word.text = word.text[:-1] + "'" + self._until("'")

    def _special(self, word: Token) -> None:
        """An escape, an expansion or a substitution, which leaves a `$` in the word."""
        opening = self._take("\\\n", "`\n", "\\", "$((", "$(", "${", "$", "`", "@")
        if opening == "\\":
            # Before a letter it is far more often a Windows path than a needless escape.
            word.text += self._take(*" \t;&|()<>'\"\\$`#") or "\\"
        elif opening == "$(":
            word.runs.append(self.tokens(inner=True))
            word.text += "$"
        elif opening == "`" and self._find("`") < len(self.text):
            word.runs.append(tokenize(self._until("`")))
            word.text += "$"
        elif opening in ("$((", "${"):
            self._until("}" if opening == "${" else "))")
            word.text += "$"
        elif opening in "$@":
            word.text += opening

    def _read_documents(self) -> None:
        for word in self.awaiting_documents:
            closing = re.compile(rf"^[ \t]*{re.escape(word.text[:99])}(?=$|\))", re.MULTILINE)
            match = closing.search(self.text, self.at)
            start, end = match.span() if match else (len(self.text), len(self.text))
            word.document, self.at = self.text[self.at : start], end
        self.awaiting_documents.clear()

    def _more(self) -> bool:
        self.pieces += 1
        if self.pieces > MOST_PIECES:
            raise TooComplexError
        return self.at < len(self.text)

    def _take(self, *options: str) -> str:
        """Step over the first of these texts that comes next, and return it."""
        if not self.text.startswith(options, self.at):
            return ""
        taken = next(option for option in options if self.text.startswith(option, self.at))
        self.at += len(taken)
        return taken

    def _find(self, text: str) -> int:
        found = self.text.find(text, self.at)
        return len(self.text) if found < 0 else found

    def _until(self, closing: str) -> str:
        start, end = self.at, self._find(closing)
        self.at = end + len(closing)
        return self.text[start:end]
