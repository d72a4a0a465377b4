complete -c charwire -s h -l help -d 'Print help (see more with \'--help\')'
complete -c charwire -s V -l version -d 'Print version'
