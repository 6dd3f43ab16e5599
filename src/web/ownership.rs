//! Telling a page that is as Ferz wrote it from one that somebody has changed.

use serde_json::Value;

use super::SEAL;

/// The CRC-32s of the viewers of 0.1.0, which had no seal.
const UNSEALED_VIEWERS: [u32; 5] = [0x3e84_1af3, 0x4a9a_dab9, 0x5f53_9148, 0xf23d_f676, 0x7ee0_9074];
const DATA: &str = r#"<script type="application/json" class=""#;

/// Whether `contents` are a viewer of any release and lines of data, of which a kill may have cut the last.
pub(crate) fn is_ferz_page(contents: &[u8]) -> bool {
    let text = String::from_utf8_lossy(contents);
    let is_cut = |line: &str| !line.ends_with('\n') && (line.starts_with(DATA) || DATA.starts_with(line));
    let is_data = |line: &str| is_cut(line) || elements(line).is_some();
    let viewer: String = text.split_inclusive('\n').filter(|line| !is_data(line)).collect();
    SEAL.is_intact(viewer.as_bytes()) || UNSEALED_VIEWERS.contains(&crc32fast::hash(viewer.as_bytes()))
}

/// The data of each element in a line that holds nothing else.
pub(super) fn elements(line: &str) -> Option<Vec<Value>> {
    let data = |element: &str| serde_json::from_str(element.strip_prefix(DATA)?.split_once("\">")?.1).ok();
    line.strip_suffix("</script>\n")?.split("</script>").map(data).collect()
}
