"""A term in the place of other words, with the grammar around it.

A case is the language, the term, a text with the old words in brackets, and the result. A result
that starts with ? is a guess.
"""

# ruff: noqa: E501

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termqa.suggesting.rewording.substitution import reworded

CASES = """
es | computadora | El [ordenador] nuevo falla. | ?La computadora nueva falla.
fr | amendement | Je retire ma [modification]. | Je retire mon amendement.
fr | répartition | Le type d'[imputation] manque. | Le type de répartition manque.
fr | opération | Le code de la <b>[transaction]</b>. | Le code de l'<b>opération</b>.
fr | stade | Voir l’<1>[étape]</1> suivante. | Voir le <1>stade</1> suivant.
fr | outil | Cette nouvelle [application] est très lente. | Ce nouvel outil est très lent.
fr | zone | Tous les [champs] obligatoires sont remplis. | Toutes les zones obligatoires sont remplies.
fr | zone | Le [champ] de saisie n'a pas été rempli. | La zone de saisie n'a pas été remplie.
fr | zone | Passez au [champ] qui est obligatoire et grisé. | Passez à la zone qui est obligatoire et grisée.
fr | zone | Le [champ] dans lequel vous tapez. | La zone dans laquelle vous tapez.
fr | zone | Le [champ] contient un nom complet. | La zone contient un nom complet.
fr | zone | Le [champ] a changé. | La zone a changé.
fr | zone | Ouvrez le [champ] que vous avez créé. | ?Ouvrez la zone que vous avez créé.
fr | zone | Videz le [champ] s'il est plein. | ?Videz la zone s'il est plein.
fr | zone | Un des [champs] manque. | ?Un des zones manque.
fr | zone | Quel est le [champ] ? | ?Quel est la zone ?
fr | zone | Le type de [champ] choisi. | ?Le type de zone choisie.
fr | zone | Une fois rempli, le [champ] disparaît. | ?Une fois rempli, la zone disparaît.
fr | réseau local | Les [lignes] privées. | Les réseaux locaux privés.
fr | taxe sur le carbone | Les [impôts] augmentent. | Les taxes sur le carbone augmentent.
fr | zone | Un [champ] contenant un nom. | Une zone contenant un nom.
fr | outil | Il varie en [fonction] du lieu. | ?Il varie en outil du lieu.
fr | outil | Les [fonctions] génératrices. | Les outils générateurs.
fr | zone | Le [champ] le plus grand. | ?La zone le plus grand.
fr | zone texte | Dans un [bloc de texte] existant. | Dans une zone texte existante.
fr | données | La [valeur] est lue. | ?Les données est lues.
fr | appareil | Voir [OUTIL] ICI | Voir APPAREIL ICI
fr | aire d'attente | C’est la [salle]. | C’est l’aire d’attente.
fr | zone | LE [CHAMP] EST VIDE | LA ZONE EST VIDE
fr | enregistrer | Merci de [sauvegarder]. | Merci d'enregistrer.
fr | définir | Les valeurs sont [spécifiées] ici. | Les valeurs sont définies ici.
fr | prendre en charge | Les listes [gèrent] le tri. | Les listes prennent en charge le tri.
fr | prendre en charge | Ils ne [gèrent] pas le tri. | Ils ne prennent pas en charge le tri.
fr | prendre en charge | La copie est [gérée]. | La copie est prise en charge.
fr | intercepter | Puis-je [récupérer] la sortie ? | Puis-je intercepter la sortie ?
fr | renvoie | Que [retournent-elles] ? | Que renvoient-elles ?
fr | espace de nommage | Dans l'[espace des noms] locaux. | ?Dans l'espace de nommage locaux.
fr | classe mère | Les [classes de base]. | ?Les classes mère.
fr | gérer | Il [traite] les cas. | Il gère les cas.
fr | enregistrer | [Sauvegardez]-le. | Enregistrez-le.
fr | préciser | En [indiquant] son nom. | En précisant son nom.
fr | natif | Deux fonctions [primitives]. | Deux fonctions natives.
fr | dossier | Ouvrir le [ré&pertoire] | Ouvrir le &dossier
fr | commande | Le poste [commandé]. |
fr | fichier | Ouvrez le [<b>d</b>ossier]. |
fr | interceptée | Elle ne [traite] pas l'erreur. | Elle n'intercepte pas l'erreur.
fr | URL | Le [lien] est cassé. | ?L'URL est cassé.
fr | se connecter | Il faut [entrer] ici. | ?Il faut se connecter ici.
fr | fichier | La liste et la [page] sont ouvertes. | ?La liste et le fichier sont ouvertes.
fr | fichier | La [page], une fois ouverte, reste. | ?Le fichier, une fois ouverte, reste.
es | indicador | Muestra todas las [medidas] disponibles. | Muestra todos los indicadores disponibles.
es | área | El [espacio] fue bloqueado. | El área fue bloqueada.
es | pestaña | Vaya al primer [panel] abierto. | Vaya a la primera pestaña abierta.
es | autorización | Faltan dos [permisos]. | Faltan dos autorizaciones.
es | informe | Datos y [listas]. | Datos e informes.
es | documento | Hay una [cosa] mala. | Hay un documento malo.
es | ventana | Un [museo] junto al río. | Una ventana junto al río.
es | proceso | La [tarea] muestra un aviso. | El proceso muestra un aviso.
es | mostrar | [Visualice] los datos. | Muestre los datos.
es | guardar | Se han [grabado] los datos. | Se han guardado los datos.
es | guardar | Puede [grabarlo] ahora. | Puede guardarlo ahora.
es | contraseña | Su [código] ha sido enviado. | Su contraseña ha sido enviada.
es | carpeta | Abra el [directorio] para vaciarlo. | ?Abra la carpeta para vaciarlo.
pt | remover | Para [eliminá]-lo. | Para removê-lo.
pt | área | Um [espaço] é bloqueado. | Uma área é bloqueada.
pt | função | Clique nos seus [papéis] antigos. | Clique nas suas funções antigas.
pt | recurso | Acesso à nova [funcionalidade]. | Acesso ao novo recurso.
pt | excluir | [Elimine] o item. | Exclua o item.
pt | guia | É necessário um [painel]. | ?É necessário uma guia.
pt | pasta | Abra o [diretório] e feche-o. | ?Abra a pasta e feche-o.
pt | pasta | O [diretório] não foi encontrado. | A pasta não foi encontrada.
it | memorizzare | Per [salvarlo]. | Per memorizzarlo.
it | articolo | La [voce] viene aggiunta. | L'articolo viene aggiunto.
it | strumento | Il nome delle [funzioni] usate. | Il nome degli strumenti usati.
it | entità | Crea un [oggetto] nuovo. | Crea un'entità nuova.
it | scheda | Il [modulo] è stato salvato. | La scheda è stata salvata.
it | processo | La [procedura] mostra i dati. | Il processo mostra i dati.
it | memorizzare | I dati vengono [salvati]. | I dati vengono memorizzati.
it | cartella | Apri l'[archivio] e chiudilo. | ?Apri la cartella e chiudilo.
it | eliminare | [Rimuovi] il file. | Elimina il file.
it | file | Le [cartelle] vuote. | I file vuoti.
de | Bereich | Öffnen Sie das {0}-[Fenster]. | Öffnen Sie den {0}-Bereich.
de | Provider | Die Liste des [Anbieters]. | Die Liste des Providers.
de | Zeitraum | Löscht eine [Periode]. | Löscht einen Zeitraum.
de | Zeitraum | In den letzten [Perioden]. | In den letzten Zeiträumen.
de | Ordner | Die Datei liegt in der neuen [Mappe]. | Die Datei liegt im neuen Ordner.
de | Mappe | Gehen Sie zum [Ordner], der leer ist. | Gehen Sie zur Mappe, die leer ist.
de | Ordner | Die [Mappe], die Sie öffnen, ist leer. | Der Ordner, den Sie öffnen, ist leer.
de | Ordner | Neue [Mappe] anlegen | Neuen Ordner anlegen
de | Kunde | Senden Sie es dem [Käufer]. | Senden Sie es dem Kunden.
de | gespeicherte Prozedur | Der Name des [Makros]. | Der Name der gespeicherten Prozedur.
de | Drehmoment | Ein großes [Drehmoment]. | Ein großes Drehmoment.
de | Knie | Schmerzen im [Bein]. | ?Schmerzen im Knie.
de | Ausnahmezustand | Der für 90 Tage verhängte [Notstand]. | Der für 90 Tage verhängte Ausnahmezustand.
de | Match | Es gibt keine [Treffer]. | Es gibt keine Matches.
de | Erfolg | Der [Sieg]er. |
de | Mappe | Der zuletzt im Dialog geöffnete [Ordner] fehlt. | ?Der zuletzt im Dialog geöffnete Mappen fehlt.
de | Mappe | Es ist ein [Ordner], der Dateien enthält. | ?Es ist eine Mappe, die Dateien enthält.
de | Mappe | Der tm-[Ordner] ist leer. | Die tm-Mappe ist leer.
de | Dokument | Die hier erstellten [Dateien] fehlen. | Die hier erstellten Dokumente fehlen.
de | Dokument | Für die automatisch zu prüfenden [Dateien]. | Für die automatisch zu prüfenden Dokumente.
de | Dokument | Tags, die exportierte [Dateien] stören. | Tags, die exportierte Dokumente stören.
de | Anwendung | Die [Dateier]stellung. | Die Anwendungserstellung.
de | Einheit | Nächstes [Segment] | Nächste Einheit
de | Einheit | V&orheriges unübersetztes [Segment] | V&orherige unübersetzte Einheit
de | Entwurf | Der [Übersetzungss]tand. | Der Entwurfsstand.
de | Vertrag | Für eine zeitgemäße geprüfte [Lösung]. | Für einen zeitgemäßen geprüften Vertrag.
de | Ordner | Existiert die [Mappe] nicht, endet es. | ?Existiert der Ordner nicht, endet es.
de | Ordner | Die [Mappe] kann der Benutzer löschen. | ?Den Ordner kann der Benutzer löschen.
de | Ventil | Mit der Öl[pumpe]. | Mit dem Ölventil.
de | Anwendung | Die [Programm]einstellungen. | Die Anwendungseinstellungen.
de | Ordner | Öffnen Sie die [Mappe] und leeren Sie sie. | ?Öffnen Sie den Ordner und leeren Sie sie.
de | Ordner | Die im Projekt verwendete [Mappe] ist leer. | ?Die im Projekt verwendeter Ordner ist leer.
de | erstellen | [Legen] Sie eine Datei an. | Erstellen Sie eine Datei.
de | anlegen | [Erstellen] Sie eine Datei. | Legen Sie eine Datei an.
de | anlegen | Die Datei wurde [erstellt]. | Die Datei wurde angelegt.
de | anlegen | Um Dateien zu [erstellen], klicken Sie. | Um Dateien anzulegen, klicken Sie.
de | erstellen | Um Dateien [anzulegen], klicken Sie. | Um Dateien zu erstellen, klicken Sie.
de | erstellen | Die [angelegten] Dateien. | Die erstellten Dateien.
de | Rechnung | Wegen des [Belegs] und seiner Nummer. | ?Wegen der Rechnung und seiner Nummer.
de | Beleg | Sie können die [Rechnung] nicht löschen. | Sie können den Beleg nicht löschen.
de | auswählen | Das System [markiert] die Daten. | Das System wählt die Daten aus.
nl | bestand | Open de [map]. | Open het bestand.
nl | bestand | Maak een nieuwe [map]. | Maak een nieuw bestand.
nl | map | Dit grote [venster] dat u ziet. | Deze grote map die u ziet.
nl | taak | Alle [bestanden] zijn leeg. | Alle taken zijn leeg.
nl | opslaan | Het bestand is [bewaard]. | Het bestand is opgeslagen.
nl | opslaan | Klik om het te [bewaren]. | Klik om het op te slaan.
nl | rapport | Selecteer een bestaande [lijst]. | Selecteer een bestaand rapport.
nl | instelling | Het gekozen [profiel] is ongeldig. | De gekozen instelling is ongeldig.
nl | ventiel | Sluit de [klep]. Deze is warm. | ?Sluit het ventiel. Deze is warm.
nl | openbaar | Een [publieke] sleutel. | Een openbare sleutel.
nl | gebruiker | Voer de [klant]naam in. | Voer de gebruikersnaam in.
nl | taak | Een [proces], dat loopt. | Een taak, die loopt.
nl | verwijderen | [Wis] het bestand. | Verwijder het bestand.
ru | файл | [Папка] должна быть пустой. | ?Файл должен быть пустой.
ru | отпуск | Дата [выпуска]. | Дата отпуска.
ru | вкладка | Откройте новый [раздел]. | Откройте новую вкладку.
ru | вкладка | В этом [разделе] нет данных. | В этой вкладке нет данных.
ru | операция | [Документ] был удален. | Операция была удалена.
ru | особая ситуация | Возникло следующее [исключение]. | ?Возникла следующая особая ситуация.
ru | отчет | Сведения о [справке], которая создана. | ?Сведения об отчете, который создана.
ru | заказ на поставку | Работа с [заявками]. | Работа с заказами на поставку.
ru | изменить | [Изменение] общих настроек | ?Изменить общие настройки
ru | создание | [Создать] новую папку | ?Создание новой папки
ru | удалить | [Сотрите] файл. | Удалите файл.
en | application | Open a [program]. | Open an application.
zh | 文档 | 打开[文件]。 | 打开文档。
vi | tệp | Mở [hồ sơ] này. | Mở tệp này.
pl | plik | Otwórz [dokument]. | ?Otwórz plik.
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_term_takes_the_place_of_other_words(case):
    language, term, marked, expected = (part.strip() for part in case.split("|"))
    text = marked.replace("[", "").replace("]", "")
    done = reworded(text, (marked.index("["), marked.index("]") - 1), term, language)
    assert ("?" * bool(done.doubt) + done.applied(text) if done else "") == expected


PIECES = "le la l' der die des het un'a в de zu an - , . <b> </b> {0} & ’ ' 12 champ Datei legen файл İß 文件 \u0301"
TAGS = re.compile(r"</?b>|\{0}")
TERMS = [
    "zone",
    "prendre en charge",
    "Ordner",
    "anlegen",
    "вкладка",
    "e-mail",
    "l'outil",
    "C++",
    "x",
]


@given(
    st.sampled_from(["fr", "de", "es", "it", "pt", "nl", "ru", "en", "zh", "tr"]),
    st.lists(st.tuples(st.sampled_from(PIECES.split()), st.sampled_from(["", " ", " "])), min_size=1, max_size=9),
    st.sampled_from(TERMS),
    st.data(),
)  # fmt: skip
@settings(max_examples=400)
def test_any_span_of_any_text_keeps_its_tags(language, pieces, term, data):
    text = "".join(map("".join, pieces))
    start = data.draw(st.integers(0, len(text) - 1))
    done = reworded(text, (start, data.draw(st.integers(start + 1, len(text)))), term, language)
    assert TAGS.findall(done.applied(text) if done else text) == TAGS.findall(text)
