# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_charwire_global_optspecs
    string join \n h/help V/version
end

function __fish_charwire_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_charwire_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_charwire_using_subcommand
    set -l cmd (__fish_charwire_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c charwire -n "__fish_charwire_needs_command" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charwire -n "__fish_charwire_needs_command" -s V -l version -d 'Print version'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "detect" -d 'Tell the encoding and language of each input'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "check" -d 'List each text file and file name that is not sound UTF-8, with the line and the cause, and fail if there is one'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "convert" -d 'Convert text from one encoding to another; by default, from whatever it is to UTF-8'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "clean" -d 'Clean a dirty feed: decode mixed encodings, repair mojibake and drop stray controls'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "rename" -d 'Bring file names that are in a legacy encoding, or are mojibake, to UTF-8'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "inspect" -d 'Show each character with its code point and its bytes'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "decode" -d 'Read text as it comes in a header, form, URL or escape'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "encode" -d 'Write text for a header, form or URL, or as escapes'
complete -c charwire -n "__fish_charwire_needs_command" -f -a "list" -d 'List the encodings, each with its aliases'
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l name-for -d 'Print the name under which this runtime reads the text alike; in JSON, as runtime_name' -r -f -a "iconv\t''
python\t''
java\t''
icu\t''
browser\t''
postgresql\t''
windows\t''
mysql\t''
ruby\t''"
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l glob -d 'Take only the files in folders that match, as in \'*.csv\', or leave out those that match, as in \'!build\'' -r
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l declared -d 'The charset label that came with the input; the bytes can overrule it' -r
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l language -d 'Languages to expect, as a locale (ko_KR) or an Accept-Language value (de,fr;q=0.8)' -r
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l allow -d 'Answer only these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l exclude -d 'Never answer these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l fallback -d 'The encoding to take when the bytes do not tell' -r
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l limit -d 'Examine only this many bytes of each input' -r
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l json -d 'Print a JSON object a line, with path, kind, encoding, language, confidence and bom'
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l all -d 'Print every candidate, best first'
complete -c charwire -n "__fish_charwire_using_subcommand detect" -l explain -d 'Print each serious candidate with the words in which it differs from the others, and what spoke for it'
complete -c charwire -n "__fish_charwire_using_subcommand detect" -s r -l recursive -d 'Take every file below each folder, several at once, but no version-control folder or symbolic link'
complete -c charwire -n "__fish_charwire_using_subcommand detect" -s h -l help -d 'Print help'
complete -c charwire -n "__fish_charwire_using_subcommand check" -l glob -d 'Take only the files in folders that match, as in \'*.csv\', or leave out those that match, as in \'!build\'' -r
complete -c charwire -n "__fish_charwire_using_subcommand check" -l json -d 'Print a JSON object a line, with path, line, cause, encoding and message'
complete -c charwire -n "__fish_charwire_using_subcommand check" -s r -l recursive -d 'Take every file below each folder, several at once, but no version-control folder or symbolic link'
complete -c charwire -n "__fish_charwire_using_subcommand check" -s h -l help -d 'Print help'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -s f -l from -d 'The encoding of the input, or auto to detect it' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l declared -d 'The charset label that came with the input; the bytes can overrule it' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l language -d 'Languages to expect, as a locale (ko_KR) or an Accept-Language value (de,fr;q=0.8)' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l allow -d 'Answer only these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l exclude -d 'Never answer these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l fallback -d 'The encoding to take when the bytes do not tell' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l limit -d 'Examine only this many bytes of each input' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -s t -l to -d 'The encoding of the output' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l on-error -d 'What to do with malformed input, and with characters that the target lacks' -r -f -a "stop\t'Report the offset, and go on to the next file'
replace\t'Write U+FFFD, or a question mark if the target lacks that'
skip\t'Leave it out'
escape\t'Write a character that the target lacks as &#x5D0; and replace malformed input'"
complete -c charwire -n "__fish_charwire_using_subcommand convert" -s o -l output -d 'Write to this file, which may be an input; it is replaced only if all goes well' -r -F
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l backup -d 'Keep the old content of a changed file, under its name with this suffix' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l min-confidence -d 'Leave a file alone if its detected encoding is less likely than this, from 0 to 1' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l glob -d 'Take only the files in folders that match, as in \'*.csv\', or leave out those that match, as in \'!build\'' -r
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l bom -d 'Start Unicode output with a byte order mark'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l rewrite-declaration -d 'Make the output\'s XML declaration, HTML <meta>, SET NAMES, coding line and the like name its encoding'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l json -d 'With --in-place or -o, print a JSON object for each file, with path, encoding, confidence, action, reason and counts'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l in-place -d 'Replace each file by its result, declarations included, unless that is the same, in doubt or would break the file'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l dry-run -d 'Change nothing, and list the files that would change or be left alone'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l diff -d 'With --dry-run, print the lines that would change as a unified diff'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l force -d 'Also change a file that counts its bytes, fixes its encoding or would still name its old one'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -l keep-declaration -d 'Leave declarations as they are, even if they become false'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -s r -l recursive -d 'Take every file below each folder, several at once, but no version-control folder or symbolic link'
complete -c charwire -n "__fish_charwire_using_subcommand convert" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -s t -l to -d 'The encoding of the output; what it lacks gets the nearest spelling that it has' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l map -d 'Apply your own substitutions first: a UTF-8 file of one tab-separated pair a line' -r -F
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l format -d 'Escape or avoid whatever would change how the file parses' -r -f -a "csv\t''
tsv\t''
xml\t''
json\t''"
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l on-error -d 'What to do with bytes that cannot be decoded, and with characters that have no substitute [default: replace, or in place stop]' -r -f -a "stop\t''
replace\t''
skip\t''
escape\t''"
complete -c charwire -n "__fish_charwire_using_subcommand clean" -s f -l from -d 'The encoding of the input, or auto to detect it' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l declared -d 'The charset label that came with the input; the bytes can overrule it' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l language -d 'Languages to expect, as a locale (ko_KR) or an Accept-Language value (de,fr;q=0.8)' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l allow -d 'Answer only these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l exclude -d 'Never answer these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l fallback -d 'The encoding to take when the bytes do not tell' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l limit -d 'Examine only this many bytes of each input' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -s o -l output -d 'Write to this file, which may be an input; it is replaced only if all goes well' -r -F
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l backup -d 'Keep the old content of a changed file, under its name with this suffix' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l min-confidence -d 'Leave a file alone if its detected encoding is less likely than this, from 0 to 1' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l controls -d 'What to do with control characters other than tabs and line ends: stray drops those that are no separator, page break or escape sequence, and keep also keeps BOMs [default: stray, or in place keep]' -r -f -a "stray\t''
drop\t''
keep\t''
space\t''"
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l normalize -d 'Write this Unicode normalization form' -r -f -a "nfc\t''
nfkc\t''"
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l line-ends -d 'Write this kind of line end' -r -f -a "lf\t''
crlf\t''"
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l glob -d 'Take only the files in folders that match, as in \'*.csv\', or leave out those that match, as in \'!build\'' -r
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l ascii -d 'Write ASCII, with the nearest spelling for other characters; --language applies its spellings'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l entities -d 'Write ASCII, with references such as &#x65E5; for other characters'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l report -d 'Sum up the changes on standard error, with the misreadings undone and the characters that had no substitute'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l rewrite-declaration -d 'Make the output\'s XML declaration, HTML <meta>, SET NAMES, coding line and the like name its encoding'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l json -d 'With --in-place or -o, print a JSON object for each file, with path, encoding, confidence, action, reason and counts'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l in-place -d 'Replace each file by its result, declarations included, unless that is the same, in doubt or would break the file'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l dry-run -d 'Change nothing, and list the files that would change or be left alone'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l diff -d 'With --dry-run, print the lines that would change as a unified diff'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l force -d 'Also change a file that counts its bytes, fixes its encoding or would still name its old one'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l keep-declaration -d 'Leave declarations as they are, even if they become false'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l no-repair -d 'Leave mojibake as it is'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -l decode-references -d 'Decode HTML character references such as &eacute; and &#153;'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -s r -l recursive -d 'Take every file below each folder, several at once, but no version-control folder or symbolic link'
complete -c charwire -n "__fish_charwire_using_subcommand clean" -s h -l help -d 'Print help'
complete -c charwire -n "__fish_charwire_using_subcommand rename" -s f -l from -d 'The encoding of the names that are not UTF-8; by default it is detected' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l min-confidence -d 'Leave a name alone if its reading is less likely than this, from 0 to 1' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l glob -d 'Take only the files in folders that match, as in \'*.csv\', or leave out those that match, as in \'!build\'' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l declared -d 'The charset label that came with the input; the bytes can overrule it' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l language -d 'Languages to expect, as a locale (ko_KR) or an Accept-Language value (de,fr;q=0.8)' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l allow -d 'Answer only these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l exclude -d 'Never answer these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l fallback -d 'The encoding to take when the bytes do not tell' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l limit -d 'Examine only this many bytes of each input' -r
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l dry-run -d 'Change nothing, and list the names that would change'
complete -c charwire -n "__fish_charwire_using_subcommand rename" -l json -d 'Print a JSON object for each name that is not sound, with path, new_path, encoding, confidence, action and reason'
complete -c charwire -n "__fish_charwire_using_subcommand rename" -s r -l recursive -d 'Also rename all that is below each folder, but for version control'
complete -c charwire -n "__fish_charwire_using_subcommand rename" -s h -l help -d 'Print help'
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -s f -l from -d 'The encoding of the input, or auto to detect it' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l declared -d 'The charset label that came with the input; the bytes can overrule it' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l language -d 'Languages to expect, as a locale (ko_KR) or an Accept-Language value (de,fr;q=0.8)' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l allow -d 'Answer only these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l exclude -d 'Never answer these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l fallback -d 'The encoding to take when the bytes do not tell' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l limit -d 'Examine only this many bytes of each input' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -s t -l to -d 'Show the bytes that the text has in this encoding, not those of the input' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l text -d 'Inspect this text, not a file' -r
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -l json -d 'Print JSON'
complete -c charwire -n "__fish_charwire_using_subcommand inspect" -s h -l help -d 'Print help'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -s f -l from -d 'The encoding of the input, or auto to detect it' -r
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l declared -d 'The charset label that came with the input; the bytes can overrule it' -r
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l language -d 'Languages to expect, as a locale (ko_KR) or an Accept-Language value (de,fr;q=0.8)' -r
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l allow -d 'Answer only these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l exclude -d 'Never answer these encodings, separated by commas' -r
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l fallback -d 'The encoding to take when the bytes do not tell' -r
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l limit -d 'Examine only this many bytes of each input' -r
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l json -d 'Print JSON, which also says how the encoding was decided'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l strict -d 'Follow labels whatever the bytes say, and hold hosts to all the rules of UTS #46'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l replace -d 'Write U+FFFD for malformed input, and do not stop'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l keep-breaks -d 'header, filename: keep CR, LF and NUL'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l base-name -d 'filename: give a name that is safe to create in a folder'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l references -d 'form, percent, filename: undo &#26085;'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l percent-u -d 'form, percent: undo %u65E5'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l plus -d 'percent: read + as a space'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l mail -d 'header, filename: follow the rules of mail, where UTF-7 counts and an unknown charset is an error'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l phrase -d 'header: it holds addresses, so put a decoded name in quotes if it has punctuation'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -l display -d 'host: keep Punycode if the name could fool a reader of --language'
complete -c charwire -n "__fish_charwire_using_subcommand decode" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -s t -l to -d 'The encoding under the escapes' -r
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l part -d 'percent: where the result will stand' -r -f -a "component\t''
path\t''
query\t''
form\t''"
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l style -d 'escape: how to spell a character' -r -f -a "code-point\t'U+30C4'
backslash\t'\\u30C4'
reference\t'&#x30C4;'"
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l json -d 'form: the value is JSON, as `decode form --json` prints it or an object of strings'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l references -d 'form, percent, url: write what the encoding lacks as &#26085;'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l fold -d 'header, and filename with --mail: fold it into lines'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l phrase -d 'header: encode punctuation too, for a name in an address'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l inline -d 'filename: offer it as inline, not as an attachment'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l mail -d 'filename: write filename* alone, as mail needs'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -l strict -d 'host, url: hold hosts to all the rules of UTS #46'
complete -c charwire -n "__fish_charwire_using_subcommand encode" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charwire -n "__fish_charwire_using_subcommand list" -l name-for -d 'Print, in place of the aliases, the name under which this runtime reads it alike, or "-"; in JSON, add runtime_name' -r -f -a "iconv\t''
python\t''
java\t''
icu\t''
browser\t''
postgresql\t''
windows\t''
mysql\t''
ruby\t''"
complete -c charwire -n "__fish_charwire_using_subcommand list" -l json -d 'Print a JSON object a line, with name, aliases and iconv_name'
complete -c charwire -n "__fish_charwire_using_subcommand list" -s h -l help -d 'Print help'
