/** Prints, in UTF-8, what the 256 bytes of the named page read as. */
class Page {
    public static void main(String[] arguments) throws Exception {
        for (int code = 0; code < 256; code++) {
            System.out.write(new String(new byte[] {(byte) code}, arguments[0]).getBytes("UTF-8"));
        }
        System.out.flush();
    }
}
