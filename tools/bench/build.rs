//! Links the system's ICU and uchardet, and passes their versions on.

fn main() -> Result<(), pkg_config::Error> {
    if cfg!(not(feature = "peers")) {
        return Ok(());
    }
    let icu = pkg_config::probe_library("icu-i18n")?.version;
    pkg_config::probe_library("icu-uc")?;
    println!("cargo::rustc-env=ICU_MAJOR={}", icu.split('.').next().unwrap_or_default());
    println!("cargo::rustc-env=UCHARDET_VERSION={}", pkg_config::probe_library("uchardet")?.version);
    Ok(())
}
