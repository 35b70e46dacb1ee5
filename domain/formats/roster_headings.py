"""Says what a heading of a roster means, in the languages in which Tichu is played."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

# English, German, French, Italian, Spanish, Portuguese, Dutch, the Nordic languages, Polish, Czech, Hungarian, Greek,
# Russian, Korean, Japanese and Chinese. A phrase is written without its spaces. A word that is also a common name of a
# person does not belong here.
_WORDS = {
    "name": "name names namen fullname vorundnachname nom noms nome nomi nominativo nombre nombres naam navn namn nimi "
    "nazwa jméno név neve όνομα ονοματεπώνυμο имя фио название 이름 성명 성함 名前 氏名 名 姓名 名字 名称 名稱",
    "player": "player players entrant entrants participant participants person spieler spielerin spielerinnen "
    "teilnehmer teilnehmerin teilnehmende joueur joueurs joueuse giocatore giocatrice giocatori partecipante "
    "jugador jugadora jugadores participante jogador jogadora speler spelers deelnemer spiller spelare deltager "
    "deltaker deltagare pelaaja gracz gracza zawodnik zawodnika hráč hráče játékos παίκτης παίκτη παίχτης παίχτη "
    "παίκτες игрок игрока участник участника 선수 참가자 플레이어 팀원 選手 参加者 プレイヤー 选手 玩家 队员 隊員",
    "member": "member members mitglied mitglieder membre",
    "captain": "captain firstplayer kapitän kapitänin capitaine capitano capitán capitão aanvoerder kapitan kapitán "
    "αρχηγός αρχηγού капитан капитана 팀장 주장 代表者 队长 隊長",
    "partner": "partner partnerin teammate mitspieler mitspielerin spielpartner partenaire coéquipier compagno "
    "compagna compañero compañera parceiro parceira makker medspelare partnera spoluhráč társ συμπαίκτης συμπαίκτη "
    "συμπαίχτης συμπαίχτη партнёр партнёра напарник 파트너 パートナー 搭档 搭檔 队友 隊友",
    "first": "first firstname givenname forename vorname prénom voornaam fornavn förnamn etunimi imię křestníjméno "
    "keresztnév",
    "last": "last lastname surname secondname familyname nachname familienname nomdefamille cognome apellido apellidos "
    "sobrenome achternaam efternavn etternavn efternamn sukunimi nazwisko příjmení vezetéknév επώνυμο επίθετο фамилия "
    "성 姓",
    "id": "id",
    "team": "team teams pair mannschaft paar équipe squadra coppia equipo equipa dupla ploeg koppel lagnamn lagnavn "
    "holdnavn joukkue drużyna drużyny tým týmu csapat ομάδα ομάδας команда команды 팀 팀명 チーム 队名 隊名 队伍 隊伍",
    "club": "club clubs homeclub association affiliation klub verein circolo società clube vereniging klubb forening "
    "förening seura klubu egyesület σύλλογος λέσχη клуб 클럽 동호회 소속 クラブ 所属 俱乐部 俱樂部",
    "1": "1 one a erster erste ersten premier primo primer eerste",
    "2": "2 two b second zweiter zweite zweiten deuxième secondo segundo tweede",
    "3": "3",
    "4": "4",
    # What a form's questions have around the words that matter.
    "": "your you my the of s is what who and full please enter st nd dein deine deines deiner euer eures ihr ihre "
    "ihres der des die und wie heißt lautet vollständiger in innen votre vos ton ta de du l d la le et complet il tuo "
    "tua del della di e completo tu su y seu do da je jouw uw van het en volledige ditt dit twoje i vaše το σου σας "
    "του της και ваше お 您的 你的 본인",
}
_REMARK = re.compile(r"\(\D*\)|\[\D*\]")
# Searching a heading for remarks takes quadratic time.
_LONGEST_HEADING = 500
_MOST_WORDS = 12
_NAME_PARTS = {"name", "first", "last"}
_PEOPLE = {"player", "member", "captain", "partner"}
# A column "Member" or "Captain" may hold names, or only a tick.
_LOOSE = {"", "member", "captain"}


class Column(Struct, frozen=True):
    """What a column holds. `person` is the player's number from 1, if the heading has one.

    A `loose` heading, such as a form's question, gives way to a plain one that means the same.
    """

    role: str
    person: int | None = None
    loose: bool = False


def _words(text: str) -> list[str]:
    plain = "".join(each for each in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(each))
    return re.findall(r"[^\W\d_]+|\d+", plain)


_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in _words(words)}
_NOUNS = {word for word, meaning in _MEANINGS.items() if meaning.isalpha()}


@lru_cache(1024)
def column_of(heading: str) -> Column | None:
    """Returns what the heading means, if all its words are known. So "Partner's e-mail" and "Tim Spieler" are not."""
    words = _words(_REMARK.sub("", heading)) if len(heading) <= _LONGEST_HEADING else []
    meanings = set(_meanings(words if len(words) <= _MOST_WORDS else []))
    if None in meanings or not (role := _role(meanings)):
        return None
    numbers = [int(meaning) for meaning in meanings if meaning and meaning.isdigit()]
    person = max(numbers, default=2 if "partner" in meanings else 1 if "captain" in meanings else None)
    return Column(role, person, loose=bool(meanings & _LOOSE))


def _meanings(words: Sequence[str]) -> Iterator[str | None]:
    """Yields the meaning of each longest known phrase, and None for a word that is not known."""
    while words:
        length = next((n for n in range(len(words), 1, -1) if "".join(words[:n]) in _NOUNS), 1)
        phrase, words = "".join(words[:length]), words[length:]
        yield from map(_MEANINGS.get, [phrase] if phrase in _MEANINGS else _compound(phrase))


def _compound(word: str) -> list[str]:
    """Splits a word such as "Vereinsname" into two nouns. Either may end in an "s"."""
    for cut in range(1, len(word) + 1):
        parts = [part if part in _NOUNS else part.removesuffix("s") for part in (word[:cut], word[cut:]) if part]
        if _NOUNS.issuperset(parts):
            return parts
    return [word]


def _role(meanings: set[str | None]) -> str | None:
    parts, of_person = meanings & _NAME_PARTS, bool(meanings & _PEOPLE)
    if "id" in meanings:
        return None if parts or meanings & {"team", "club"} else "id"
    if "club" in meanings:
        return None if of_person or "team" in meanings else "club"
    if "team" in meanings and not of_person:
        return "team"
    if parts in ({"first"}, {"last"}):
        return parts.pop()
    return "player" if of_person else "name" if parts else None
