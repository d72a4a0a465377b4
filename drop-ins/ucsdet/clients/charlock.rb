# Prints how many of the messages charlock_holmes reads right.
require "charlock_holmes"

BOM = "\uFEFF".b

right = ARGF.each_line.count do |line|
  data, text = line.split.map { |hex| [hex].pack("H*") }
  name = CharlockHolmes::EncodingDetector.detect(data)&.fetch(:encoding)
  name && CharlockHolmes::Converter.convert(data, name, "UTF-8").b.delete_prefix(BOM) == text.delete_prefix(BOM)
rescue ArgumentError
  false
end
puts right
