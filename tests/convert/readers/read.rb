# For each line of a file, which has a name and a code in hex, prints the code's UTF-8 in hex, or "-".
ARGF.each_line do |line|
  name, code = line.split
  puts [code].pack("H*").force_encoding(name).encode("UTF-8").unpack1("H*")
rescue Encoding::UndefinedConversionError, Encoding::InvalidByteSequenceError
  puts "-"
end
