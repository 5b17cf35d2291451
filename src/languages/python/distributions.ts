/** Where the name that code imports does not follow from the package's. */
const MODULES = new Map(
  Object.entries({
    attrs: "attr",
    beautifulsoup4: "bs4",
    djangorestframework: "rest_framework",
    "django-cors-headers": "corsheaders",
    "django-filter": "django_filters",
    grpcio: "grpc",
    mysqlclient: "MySQLdb",
    "opencv-python": "cv2",
    pillow: "PIL",
    protobuf: "google.protobuf",
    pycryptodome: "Crypto",
    pyjwt: "jwt",
    pyopenssl: "OpenSSL",
    pyyaml: "yaml",
    "scikit-learn": "sklearn",
  }),
);

/** The same for every spelling of a package's name. */
export function distributionId(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** The module that code imports from the package with this name. */
export function moduleOfDistribution(name: string): string {
  const plain = distributionId(name).replace(/^python-|-(?:binary|headless)$/g, "");
  return MODULES.get(plain) ?? plain.replaceAll("-", "_");
}
